import type { ChatItem } from './state';

const CHARACTERS_PER_MS = 4000;

/**
 * How long to let a streaming reply grow before it is shown again. Each showing reads all of it, so
 * a pause that grows with its length keeps the cost of a token the same.
 */
export function pauseMsFor(item: ChatItem | undefined): number {
  if (item?.kind !== 'turn' || item.status !== 'streaming') return 0;
  const texts = [item.text, item.reasoning, ...item.calls.map((call) => call.arguments)];
  return texts.reduce((sum, { length }) => sum + length, 0) / CHARACTERS_PER_MS;
}
