import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { hasCommandKey, isComposing } from './row-keys';

/** Acts on Ctrl or ⌘ with a key, wherever the focus is, unless an editor has a use for those keys. */
export function useShortcut(key: string, act: (event: KeyboardEvent) => void): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    if (!hasCommandKey(event) || event.shiftKey || event.altKey) return;
    if (event.key.toLowerCase() !== key || event.defaultPrevented || isComposing(event)) return;
    event.preventDefault();
    act(event);
  });
  useEffect(() => {
    addEventListener('keydown', handle);
    return () => {
      removeEventListener('keydown', handle);
    };
  }, []);
}

/** The open panel's main action. A dialog's keys are its own. */
export function useControlEnter(act: () => void): void {
  useShortcut('enter', ({ target }) => {
    if (!(target instanceof Element && target.closest('dialog, [role=dialog]'))) act();
  });
}

/** The first key of a shortcut, as this keyboard labels it. */
export function useCommandKeyLabel(): string {
  return useSyncExternalStore(
    () => () => undefined,
    () => (navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl'),
    () => 'Ctrl',
  );
}
