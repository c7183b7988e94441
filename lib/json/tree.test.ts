import { expect, test } from 'vitest';
import { ancestorPointers, initiallyOpen, searchTree, treeRows } from './tree';

test('a small value opens whole, and a large part of it stays folded', () => {
  const open = initiallyOpen({ small: { list: [1] }, large: Array(10_000).fill({ a: 1 }) });
  expect([...open]).toEqual(['', '/small', '/small/list']);
});

test('an opened string shows as its lines', () => {
  const rows = treeRows({ text: 'one\r\ntwo' }, () => true);
  expect(rows.map((row) => (row.part === 'line' ? row.text : row.part))).toEqual([
    'head',
    'head',
    'one',
    'two',
    'tail',
  ]);
});

test('search finds keys and values in any case, and says what to open', () => {
  const matches = searchTree({ 'a/b': [{ Name: 1 }, 'my name'], other: 2 }, 'NAME');
  expect(matches).toEqual(['/a~1b/0/Name', '/a~1b/1']);
  expect(ancestorPointers(matches[0])).toEqual(['', '/a~1b', '/a~1b/0']);
});
