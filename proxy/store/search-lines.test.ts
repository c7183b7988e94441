import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { byFreeText } from '@/lib/filter/free-text';
import { headerLine } from '@/lib/trace/header';
import { scratchFolder } from '@/tests/support/paths';
import { Trace } from './trace';

const STAMP = { seq: 1, time: 0, run: 1, from: 'server' };
const stderr = (raw: string) => JSON.stringify({ ...STAMP, kind: 'stderr', raw });
const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

function opened(lines: (string | Buffer)[]) {
  const path = join(scratchFolder(onTestFinished), 'trace.jsonl');
  const all = [headerLine('test', new Date()), ...lines];
  writeFileSync(path, Buffer.concat(all.flatMap((line) => [Buffer.from(line), Buffer.from('\n')])));
  const trace = new Trace(path, 'read');
  onTestFinished(() => trace.close());
  trace.read({});
  return trace;
}

const rowsWith = (text: string, source) =>
  [...Array(source.history.rows.length).keys()].filter(byFreeText(text, source));

/** The same trace, with no quick search. */
const decodedWhole = (trace: Trace) => ({
  history: trace.history,
  event: (position: number) => trace.event(position),
  searchBytes: () => () => true,
});

/** Each character as JSON must write it, or as it may. */
const inJson = (text: string, choices: Iterator<number>) =>
  text.replace(/[^]/gu, (character) => {
    const choice = choices.next().value;
    const isEscaped = character > '~' ? choice < 50 : choice < 2;
    if (isEscaped) {
      const escapes = character.replace(/[^]/g, escaped);
      return choice % 2 ? escapes : escapes.toUpperCase().replaceAll('U', 'u');
    }
    return character === '/' && choice < 50 ? '\\/' : JSON.stringify(character).slice(1, -1);
  });

test('searching the bytes first finds the rows that decoding every event does, however they are escaped', () => {
  const word = fc.string({
    unit: fc.constantFrom(...'aAuUn0 :"\\/\n<.é É上海σςΣµμßſKk😀\ufffd'),
    minLength: 1,
    maxLength: 5,
  });
  const seed = 19;
  const words = fc.sample(word, { seed, numRuns: 100 });
  const choices = fc.sample(fc.noBias(fc.nat(99)), { seed, numRuns: 50_000 }).values();
  // The padding keeps each word out of its row's name, which is searched too.
  const lines = words.flatMap((text) =>
    [0, 0, 1, 1, 2, 2].map((levels) => {
      let raw = text;
      for (let level = 0; level < levels; level++) raw = inJson(raw, choices);
      return stderr(`${'-'.repeat(100)}@`).replace('@', () => inJson(raw, choices));
    }),
  );
  const trace = opened(lines);
  expect(trace.history.rows.length).toBe(lines.length);
  const events = Array.from({ length: lines.length }, (_, row) => trace.event(row + 1));
  const whole = { ...decodedWhole(trace), event: (position: number) => events[position - 1] };
  for (const text of words.flatMap((one) => [one, one.toUpperCase()]))
    expect(rowsWith(text, trace), text).toEqual(rowsWith(text, whole));
});

test.each([
  ['a header with its name', 'Mcp-Session-Id: abc', '"status":200'],
  ['a status', '404', '"status":404'],
  ['a status in another spelling', '400', '"status": 4e2'],
])('finds %s', (_, text, status) => {
  const headers = [['mcp-session-id', 'abc']];
  const trace = opened([
    JSON.stringify({ ...STAMP, kind: 'http-request', method: 'GET', url: '/', headers: [] }),
    JSON.stringify({ ...STAMP, kind: 'http-response', http: 1, status: 0, headers }).replace(
      '"status":0',
      status,
    ),
  ]);
  expect(rowsWith(text, trace)).toEqual([0]);
});

test('finds the character that stands for bytes that are not UTF-8', () => {
  const trace = opened([Buffer.from(stderr(`${'-'.repeat(100)}a\xffb`), 'latin1')]);
  expect(rowsWith('a\ufffdb', trace)).toEqual([0]);
});

test('decodes only the events that have the text, whatever their sizes', () => {
  const sizes = [100, 30_000, 30_000, 30_000, 200_000, 100, 65_400, 100];
  const trace = opened(
    sizes.flatMap((size) => ['北京', '上海'].map((city) => stderr('-'.repeat(size) + city))),
  );
  const event = vi.spyOn(trace, 'event');
  expect(rowsWith('上海', trace)).toEqual(sizes.map((_, index) => 2 * index + 1));
  expect(event).toHaveBeenCalledTimes(sizes.length);
});

test('finds an event before and after it is written', async () => {
  const trace = new Trace(join(scratchFolder(onTestFinished), 'trace.jsonl'));
  onTestFinished(() => trace.close());
  const matches = byFreeText('needle', trace);
  const add = (raw: string) =>
    trace.append(1, { from: 'server', kind: 'stderr', raw: '-'.repeat(100) + raw }).rows[0];
  const rows = [add('hay'), add('needle')];
  expect(rows.map(matches)).toEqual([false, true]);
  await new Promise(setImmediate);
  expect([...rows, add('needle')].map(matches)).toEqual([false, true, true]);
});
