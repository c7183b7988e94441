import { expect, test } from 'vitest';
import { client, recorded, server } from '@/tests/support/recorded';
import { outputOfCall } from './call-output';
import { MAX_OUTPUT_LINES, outputAround } from './output';
import { OutputTitles } from './output-titles';

const call = (id: number, args = {}) =>
  client({ id, method: 'tools/call', params: { name: 'go', arguments: args } });
const failure = (id: number) => server({ id, result: { content: [], isError: true } });
const stderr = (raw: string, extra = {}) => ({ from: 'server', kind: 'stderr', raw, ...extra });

function outputsOf(...bodies) {
  const source = recorded(...bodies);
  return source.history.model.calls.about('tools:go').map((one) => outputOfCall(source, one));
}

test("a call's output is what came between its request and soon after its answer", () => {
  const log = server({ method: 'notifications/message', params: { level: 'error', data: 'no' } });
  expect(
    outputsOf(
      [stderr('before'), call(1), stderr('during'), log, stderr('of another run', { run: 2 })],
      [failure(1), stderr('late'), stderr('much later', { time: 5000 })],
    ),
  ).toMatchObject([
    { lines: ['during', 'error no', 'late'], isComplete: true, mayBeOfAnotherCall: false },
  ]);
});

test('calls that follow each other have their own output', () => {
  expect(
    outputsOf(call(1), stderr('a'), failure(1), call(2), stderr('b'), failure(2)),
  ).toMatchObject([
    { lines: ['a'], mayBeOfAnotherCall: false },
    { lines: ['b'], mayBeOfAnotherCall: false, isComplete: false },
  ]);
});

test('calls that overlap say so, as does one whose output may be late for the call before', () => {
  const doubts = (...bodies) => outputsOf(...bodies).map((output) => output.mayBeOfAnotherCall);
  expect(doubts(call(1), call(2), stderr('a'), failure(2), failure(1))).toEqual([true, true]);
  expect(doubts(call(1), failure(1), call(2), stderr('a'), failure(2))).toEqual([false, true]);
});

test('of a flood of output, the last lines are read', () => {
  const flood = Array.from({ length: MAX_OUTPUT_LINES + 10 }, (_, line) => stderr(`${line}`));
  const source = recorded(call(1), flood, failure(1));
  const ofCall = outputOfCall(source, source.history.model.calls.latest);
  for (const { lines, isPartial } of [ofCall, outputAround(source, 1)])
    expect([lines[0], lines.length, isPartial]).toEqual(['10', MAX_OUTPUT_LINES, true]);
  expect(outputAround(source, 2).lines).toContain('1');
});

test('folded output is named by its exception, or by its first words', () => {
  const lines = ['────', 'failed', 'TypeError: no', `    at f (/${'a'.repeat(200)}.js:1:1)`];
  const source = recorded(lines.map((line) => stderr(line)));
  const titles = new OutputTitles(source);
  const titleOf = (count: number) =>
    titles.withTitle({ ...source.history.row(0), burst: { count, isOpen: false } }).name;
  expect([3, 4].map(titleOf)).toEqual(['failed ↵ TypeError: no', 'TypeError: no']);
});

test.each([
  [{ city: '上海', at: { days: [1, null] } }, 'city: "上海", at: {days: [1, null]}'],
  [{ text: 'a\n'.repeat(1e5), more: 1 }, expect.stringMatching(/^text: "(?:a\\n){24}a…$/)],
  [{}, ''],
])('a row has the start of its arguments %#', (args, shown) => {
  expect(recorded(call(1, args)).history.row(0).args).toEqual(shown);
});
