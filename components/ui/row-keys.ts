import type { KeyboardEvent } from 'react';

const PAGE_ROWS = 10;

/** Returns the row that a navigation key moves to, and prevents the key's default action. */
export function rowForKey(
  event: KeyboardEvent,
  current: number,
  count: number,
): number | undefined {
  const targets: Partial<Record<string, number>> = {
    ArrowDown: current + 1,
    ArrowUp: current - 1,
    PageDown: current + PAGE_ROWS,
    PageUp: current - PAGE_ROWS,
    Home: 0,
    End: count - 1,
  };
  const target = targets[event.key];
  if (target === undefined || count === 0 || isComposing(event)) return undefined;
  event.preventDefault();
  return Math.min(Math.max(target, 0), count - 1);
}

/** Whether the key belongs to an input method. Safari ends the composition before the key's event. */
export function isComposing(event: KeyboardEvent | KeyboardEvent['nativeEvent']): boolean {
  const { isComposing, keyCode } = 'nativeEvent' in event ? event.nativeEvent : event;
  return isComposing || keyCode === 229;
}

/** Enter that is no shortcut, does not confirm an input method's text, and has not been handled. */
export function isPlainEnter(event: KeyboardEvent): boolean {
  if (event.key !== 'Enter' || event.defaultPrevented) return false;
  return !hasCommandKey(event) && !isComposing(event);
}

/** Ctrl, or ⌘ on a Mac. */
export function hasCommandKey(event: Pick<KeyboardEvent, 'ctrlKey' | 'metaKey'>): boolean {
  return event.ctrlKey || event.metaKey;
}
