import { expect, test } from 'vitest';
import { rowLines } from '@/lib/history/row-line';
import { textOf } from '@/lib/text/styled';
import { client, recorded, server } from '@/tests/support/recorded';
import { problemsOf, testRules } from '@/tests/support/rule-cases';
import {
  exchange,
  hello,
  legacy,
  lifecycle,
  list,
  NOT_FOUND,
  opening,
  page,
  tool,
} from '@/tests/support/rule-events';
import { CLIENT_RULES } from '.';

const START = lifecycle({ phase: 'start', target: 'server.py', tap: true });
const tapped = (...events) => [START, opening().slice(1), events];
const call = (name: string, args?: object) =>
  exchange('tools/call', { name, arguments: args }, { result: { content: [] } }, 9);
const Stop = { type: 'object', properties: { days: { type: 'integer' } } };
const weather = (more = {}) =>
  list(
    tool({
      name: 'weather',
      inputSchema: {
        type: 'object',
        properties: {
          city: { type: 'string' },
          stops: { anyOf: [{ type: 'array', items: { $ref: '#/$defs/Stop' } }, { type: 'null' }] },
          tags: { type: 'object', additionalProperties: { type: 'number' } },
        },
        required: ['city'],
        $defs: { Stop },
        ...more,
      },
    }),
  );
const initialize = client({ id: 0, method: 'initialize', params: { ...hello, capabilities: {} } });
const endAt = (time: number, more = {}) => lifecycle({ phase: 'end', time, ...more });

testRules(CLIENT_RULES, {
  'unlisted-name': [
    'no tool "wether". The closest is "weather"',
    tapped(weather(), call('wether')),
    legacy(weather(), call('wether')),
    tapped(call('wether')),
    tapped(page(1, undefined, 'more'), call('wether')),
    tapped(weather(), server({ method: 'notifications/tools/list_changed' }), call('wether')),
  ],
  'wrong-arguments': [
    '"citty" is not declared; "city" is required, but missing',
    tapped(weather(), call('weather', { citty: '杭州' })),
    legacy(weather(), call('weather', { citty: '杭州' })),
    tapped(weather(), call('weather', { city: '杭州', stops: [{ days: 1 }], tags: { any: 1 } })),
    tapped(weather({ additionalProperties: true }), call('weather', { city: 'a', more: 1 })),
    tapped(weather(), call('weather', { city: 'a', tags: { token: '***' } })),
    tapped(weather({ $defs: {} }), call('weather', { city: 'a', stops: [{ days: 1 }] })),
  ],
  'undeclared-request': [
    'declares no prompts',
    tapped(exchange('prompts/list', {}, NOT_FOUND)),
    tapped(weather()),
  ],
  'abandoned-start': [
    'after about 10 s',
    [START, initialize, endAt(10_000)],
    [START, initialize, endAt(500)],
    [START, initialize, endAt(10_000, { diagnosis: { cause: 'It exited.' } })],
    tapped(endAt(10_000)),
  ],
});

test.each([
  [{ city: 'a', stops: [{ day: 1 }] }, '"stops.0.day" is not declared'],
  [{ city: 'a', unit: 'C' }, '"unit" is not declared'],
  [{ city: 5 }, '"city" must be a string, but is the number 5'],
  [undefined, '"city" is required, but missing'],
])('%j is one fault, whether the schema is closed or not', (args, says) => {
  for (const more of [{}, { additionalProperties: false }])
    expect(
      problemsOf('wrong-arguments', tapped(weather(more), call('weather', args))),
    ).toMatchObject([{ from: 'client', detail: `For the tool "weather", ${says}.` }]);
});

test("a prompt's arguments are checked too", () => {
  const prompts = [{ name: 'review', arguments: [{ name: 'code', required: true }] }];
  const events = tapped(
    exchange('prompts/list', {}, { result: { prompts } }),
    exchange('prompts/get', { name: 'review' }, { result: { messages: [] } }, 2),
  );
  expect(problemsOf('wrong-arguments', events)[0].detail).toContain('"code" is required');
});

test('the row of a wrong call is not ok, and its line says whose fault it is', () => {
  const { history, event } = recorded(
    tapped(weather(), call('weather', { city: 'a', wait_for_previous: true })),
  );
  const row = history.row(history.rows.length - 1);
  const lines = rowLines(row, history.problems.ofRow(row.index), event);
  expect(lines.map((line) => line.map(textOf).join('').trim())).toEqual([
    expect.stringMatching(/tools\/call +problem/),
    expect.stringMatching(/^warning \(the client's\): .*\[wrong-arguments\]$/),
    expect.stringMatching(/^Fix: Gemini CLI adds/),
    expect.stringMatching(/^hint: .*\[empty-result\]$/),
  ]);
});
