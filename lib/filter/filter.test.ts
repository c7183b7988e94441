import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '@/lib/errors';
import { client, recorded, server } from '@/tests/support/recorded';
import { completionsOf } from './completions';
import { compileFilter } from './filter';
import { FilteredRows } from './filtered-rows';
import { OPERATORS } from './operators';
import { parseFilter } from './parse-filter';

const call = (id, name, args = {}) =>
  client({ id, method: 'tools/call', params: { name, arguments: args } });
const notice = (method = 'notifications/message') =>
  server({ method, params: { level: 'info', data: 1 } });
const stderr = (raw: string) => ({ from: 'server', kind: 'stderr', raw });

const SAMPLE = recorded(
  call(1, 'add'),
  server({ id: 1, result: { content: [{ type: 'text', text: 'out of stock' }] } }),
  call(2, 'slow_order', { to: 'file://a' }),
  server({ id: 2, result: { content: [], isError: true } }, { time: 900 }),
  client({ id: 'x', method: 'ping' }),
  {
    from: 'server',
    kind: 'frame',
    raw: '{"jsonrpc":"2.0","id":"x","result":{"city":"\\u676d\\u5dde"}}',
  },
  { from: 'server', kind: 'stdout', raw: 'booting' },
);

const windowOf = (rows: FilteredRows, unfolded = []) => {
  rows.catchUp(() => true);
  return rows.window(new Set(unfolded), 0, Infinity).rows;
};
const rowsFor = (source, filter: string) =>
  new FilteredRows(source.history, compileFilter(filter, source));

test.each([
  ['', [0, 1, 2, 3]],
  ['method:tools/call status:error duration:>500ms', [1]],
  ['status:failed', [1]],
  ['-method:tools/call', [2, 3]],
  ['status:ok,error name:*order', [1]],
  ['duration:<=10ms', [0, 2]],
  ['duration:>0.5s', [1]],
  ['size:<10B', [3]],
  ['problem:stray-stdout', [3]],
  ['problem:error from:server kind:stdout', [3]],
  ['id:x', [2]],
  ['"OUT of stock"', [0]],
  ['-stock -booting', [1, 2]],
  ['file://a', [1]],
  ['杭州', [2]],
  ['Status：ok，error　“of stock”', [0]],
  ['duration:＞５００ms', [1]],
  ['status:', [0, 1, 2, 3]],
])('%j', (filter, expected) => {
  expect(windowOf(rowsFor(SAMPLE, filter)).map(({ index }) => index)).toEqual(expected);
});

test.each([
  ['stauts:ok', 'Did you mean status:?'],
  ['status:eror', 'Did you mean error?'],
  ['duration:500', 'such as duration:>500ms'],
  ['size:>1constructor', 'such as size:>10kB'],
  ['warning:disk', 'put it in quotes'],
])('%j is refused', (filter, message) => {
  expect(() => parseFilter(filter)).toThrow(message);
});

test.each([
  ['problem:stray-stdot', 'Did you mean stray-stdout?'],
  ['-problem:any,warnings', 'Did you mean warning?'],
  ['problem:没有', "or a rule's id"],
])('%j names no rule', (filter, message) => {
  expect(() => compileFilter(filter, SAMPLE)).toThrow(message);
});

test.each([
  ['KeyError:', [0]],
  ['KeyError: city', [0]],
  ['-KeyError: city', [1]],
  ['D:\\new\\数据', [1]],
])('%j, pasted from a log, is text', (filter, expected) => {
  const source = recorded(
    { from: 'server', kind: 'stderr', raw: "KeyError: 'city'" },
    { from: 'server', kind: 'stderr', raw: 'no city in D:\\new\\数据' },
  );
  expect([0, 1].filter(compileFilter(filter, source))).toEqual(expected);
});

test('every example and every completion is a filter', () => {
  const filters = OPERATORS.flatMap(({ key, example }) => [
    `${key}:${example}`,
    ...completionsOf(`-${key}:`).map(({ filter }) => filter),
  ]);
  for (const filter of filters) expect(parseFilter(filter)).toHaveLength(1);
  expect(completionsOf('ping -sta')).toMatchObject([{ filter: 'ping -status:' }]);
});

test('any text is a filter, or is refused with a message', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 3 }),
    fc.constantFrom(...'-":： ,>*(\\', 'status:', 'size:>'),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      completionsOf(pieces.join(''));
      try {
        windowOf(rowsFor(SAMPLE, pieces.join('')));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});

test('a row has its own line, or stands between two', () => {
  const source = recorded(call(1, 'go'), Array(40).fill(notice()), call(2, 'go'), notice());
  const linesOf = (filter: string, unfolded = []) => {
    const rows = rowsFor(source, filter);
    rows.catchUp(() => true);
    return [0, 20, 41, 42].map((row) => rows.lineOf(new Set(unfolded), row));
  };
  expect(linesOf('')).toEqual([0, 1.5, 2, 3]);
  expect(linesOf('', [1])).toEqual([0, 21, 42, 43]);
  expect(linesOf('id:2')).toEqual([-0.5, -0.5, 0, 0.5]);
});

test('a burst of notifications is one row, which unfolds', () => {
  const rows = rowsFor(
    recorded(call(1, 'go'), Array(40).fill(notice()), call(2, 'go'), notice()),
    '',
  );
  expect(windowOf(rows).map(({ burst }) => burst?.count)).toEqual([
    undefined,
    40,
    undefined,
    undefined,
  ]);
  expect(windowOf(rows, [1]).map(({ index }) => index)).toEqual([
    0,
    1,
    ...Array.from({ length: 42 }, (_, n) => n + 1),
  ]);
});

test('consecutive lines of output are one row, and lines that a filter brings together are not', () => {
  const source = recorded(['a', 'b', 'a'].map(stderr), call(1, 'go'), stderr('a'), notice());
  const countsOf = (filter: string) =>
    windowOf(rowsFor(source, filter)).map(({ burst }) => burst?.count ?? 1);
  expect(countsOf('')).toEqual([3, 1, 1, 1]);
  expect(countsOf('kind:stderr')).toEqual([3, 1]);
  expect(countsOf('kind:stderr a')).toEqual([1, 1, 1]);
});

test('cleared rows stay out of view, even when they change', () => {
  const source = recorded(call(1, 'go'), stderr('old'));
  const rows = new FilteredRows(source.history, () => true, 2);
  expect(windowOf(rows)).toEqual([]);
  [stderr('new'), server({ id: 1, result: { content: [] } })].forEach(source.add);
  expect(windowOf(rows).map(({ name }) => name)).toEqual(['new']);
});

test('a filter that followed the traffic shows what a new one does, through any window', () => {
  const id = fc.nat(3);
  const step = fc.oneof(
    id.map((n) => [call(n, 'go')]),
    id.map((n) => [server({ id: n, result: { content: [] } })]),
    fc.nat(7).map((count) => Array(count).fill(notice())),
    fc.nat(3).map((count) => Array(count).fill(stderr('line'))),
  );
  const filters = fc.constantFrom('', '-status:pending', '-status:ok', 'status:pending');
  fc.assert(
    fc.property(
      fc.array(step, { size: 'medium' }),
      filters,
      fc.array(fc.nat(20)),
      fc.nat(30),
      (steps, filter, unfolded, start) => {
        const source = recorded();
        const following = rowsFor(source, filter);
        for (const bodies of steps) {
          bodies.forEach(source.add);
          following.catchUp(() => true);
        }
        const whole = windowOf(rowsFor(source, filter), unfolded);
        expect(following.window(new Set(unfolded), start, 5).rows).toEqual(
          whole.slice(start, start + 5),
        );
      },
    ),
  );
});

test("a rule's whole id means that rule alone, and a part of one means all that have it", () => {
  const source = recorded(
    { from: 'server', kind: 'frame', raw: '{' },
    { from: 'server', kind: 'frame', raw: '{"id":1,"result":{}}' },
  );
  const matched = (filter: string) => [0, 1].filter(compileFilter(filter, source));
  expect(['invalid-json', 'invalid-js'].map((id) => matched(`problem:${id}`))).toEqual([
    [0],
    [0, 1],
  ]);
});
