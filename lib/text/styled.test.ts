import { expect, test } from 'vitest';
import { alignColumns, textOf } from './styled';

const table = (rows: string[][], options = {}) =>
  alignColumns(rows, options).map((line) => line.map(textOf).join(''));

test('columns are aligned by cells, and a cell stays on its line', () => {
  expect(
    table([
      ['天气', 'a'],
      ['add\x1b[2J', 'b\nc'],
      ['😀', ''],
    ]),
  ).toEqual(['天气  a', 'add   b c', '😀']);
});

test('the last column is cut to the width, never through a wide character', () => {
  expect(table([['a', '查询天气预报']], { width: 11 })).toEqual(['a  查询天…']);
});
