import { expect, test } from 'vitest';
import { RecentIds } from './recent-ids';

test.each([
  ['a counter', (count) => String(count)],
  ['a counter in a string', (count) => `"${count}"`],
  ['whole seconds in milliseconds', (count) => String(1_790_000_000_000 + count * 1000)],
])('the last thousand ids of %s are remembered, and no other id is found', (_, idOf) => {
  const ids = new RecentIds<number>();
  const counts = Array.from({ length: 3000 }, (_, count) => count);
  for (const count of counts.slice(0, 2500)) ids.set(idOf(count), count);
  expect(counts.map((count) => ids.get(idOf(count)))).toEqual(
    counts.map((count) => (count >= 1500 && count < 2500 ? count : undefined)),
  );
});

test('ids that are spelled differently are different', () => {
  const ids = new RecentIds<true>();
  ids.set('5', true);
  expect(['5', '"5"', '5.0', '-5', ''].filter((id) => ids.get(id))).toEqual(['5']);
});

test('ids that fall into one slot keep their latest values', () => {
  const ids = new RecentIds<string>();
  for (const id of ['1000', '2000', '3000']) ids.set(id, 'open');
  ids.set('1000', 'answered');
  expect(['1000', '2000', '3000', '4000'].map((id) => ids.get(id))).toEqual([
    'answered',
    'open',
    'open',
    undefined,
  ]);
});
