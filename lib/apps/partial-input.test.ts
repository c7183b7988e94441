import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partialInputs } from './partial-input';

function isStartOf(part, whole) {
  if (typeof whole === 'string') return whole.startsWith(part) && part.isWellFormed();
  if (typeof whole !== 'object' || whole === null) return Object.is(part, whole);
  const [keys, all] = [Object.keys(part), Object.keys(whole)];
  return (
    Array.isArray(part) === Array.isArray(whole) &&
    keys.every((key, at) => key === all[at] && isStartOf(part[key], whole[key]))
  );
}

test('a text grows by whole characters', () => {
  expect(partialInputs({ a: '茶🍵', b: 1 })).toEqual([
    {},
    { a: '' },
    { a: '茶' },
    { a: '茶🍵' },
    { a: '茶🍵', b: 1 },
  ]);
});

test('each part is a start of the next, and none is the input itself', () => {
  const value = fc.jsonValue({ maxDepth: 3, stringUnit: 'grapheme' });
  fc.assert(
    fc.property(fc.dictionary(fc.string(), value), (input) => {
      const parts = partialInputs(input);
      expect(parts).not.toContain(input);
      expect(parts.every((part, at) => isStartOf(part, parts[at + 1] ?? input))).toBe(true);
    }),
  );
});
