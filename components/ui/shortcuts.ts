import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { hasCommandKey } from './row-keys';

/** Handles Ctrl or ⌘ plus `key` anywhere on the page, unless an editor has handled the event. */
export function useShortcut(key: string, act: () => void, exceptIn?: string): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    if (!hasCommandKey(event) || event.shiftKey || event.altKey) return;
    if (event.key.toLowerCase() !== key || event.defaultPrevented) return;
    if (exceptIn && event.target instanceof Element && event.target.closest(exceptIn)) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
  useEffect(() => {
    addEventListener('keydown', handle);
    return () => {
      removeEventListener('keydown', handle);
    };
  }, []);
}

/** Runs the open panel's main action on Ctrl+Enter, except in a dialog or on a link. */
export function useControlEnter(act: () => void): void {
  useShortcut('enter', act, 'dialog, [role=dialog], a[href]');
}

/** The modifier key's label: ⌘ on a Mac, otherwise Ctrl. */
export function useCommandKeyLabel(): string {
  return useSyncExternalStore(
    () => () => undefined,
    () => (navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl'),
    () => 'Ctrl',
  );
}
