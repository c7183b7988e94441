import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { hasCommandKey, isComposing } from './row-keys';

/** Acts on Ctrl or ⌘ with a key, wherever the focus is, unless an editor has a use for those keys. */
export function useShortcut(key: string, act: () => void, exceptIn?: string): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    if (!hasCommandKey(event) || event.shiftKey || event.altKey) return;
    if (event.key.toLowerCase() !== key || event.defaultPrevented || isComposing(event)) return;
    if (exceptIn && event.target instanceof Element && event.target.closest(exceptIn)) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    addEventListener('keydown', handle);
    return () => {
      removeEventListener('keydown', handle);
    };
  }, []);
}

/** The open panel's main action. In a dialog or on a link, the keys are theirs. */
export function useControlEnter(act: () => void): void {
  useShortcut('enter', act, 'dialog, [role=dialog], a[href]');
}

/** The first key of a shortcut, as this keyboard labels it. */
export function useCommandKeyLabel(): string {
  return useSyncExternalStore(
    () => () => undefined,
    () => (navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl'),
    () => 'Ctrl',
  );
}
