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
  if (target === undefined || count === 0) return undefined;
  event.preventDefault();
  return Math.min(Math.max(target, 0), count - 1);
}

/** Enter that is no shortcut, and has not been handled. */
export function isPlainEnter(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !event.defaultPrevented && !hasCommandKey(event);
}

/** Ctrl, or ⌘ on a Mac. */
export function hasCommandKey(event: Pick<KeyboardEvent, 'ctrlKey' | 'metaKey'>): boolean {
  return event.ctrlKey || event.metaKey;
}
