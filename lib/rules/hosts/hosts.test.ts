import { expect, test } from 'vitest';
import { recorded } from '@/tests/support/recorded';
import { problemsOf, testRules } from '@/tests/support/rule-cases';
import {
  argument,
  exchange,
  greeting,
  hello,
  legacy,
  lifecycle,
  list,
  listing,
  opening,
  returning,
  taking,
  tool,
  tools,
} from '@/tests/support/rule-events';
import { HOST_RULES } from '.';

const named = (...names: string[]) => legacy(list(...names.map((name) => tool({ name }))));
const saying = (texts: string[], structuredContent) =>
  returning({ content: texts.map((text) => ({ type: 'text', text })), structuredContent });
const [initialize, answer] = exchange('initialize', hello, greeting({}));
const configFault = (kind) => [
  lifecycle({
    phase: 'start',
    target: 'a',
    configFaults: [{ kind, detail: 'Cline.', fix: 'Do.' }],
  }),
];

testRules(HOST_RULES, {
  'host-config-entry': ['Cline', configFault('entry'), configFault('transport')],
  'host-working-folder': ['Cline', configFault('folder'), configFault('entry')],
  'host-name-collision': [
    'In opencode and Gemini CLI, this tool replaces "查询天气"',
    named('查询天气', '查询空气'),
    named('查询天气', '查天气', 'go', 'go'),
  ],
  'host-text-differs': [
    'Codex',
    saying(['18. These prices are from last week.'], { total: 18 }),
    saying(['{"total": 18}'], { total: 18 }),
  ],
  'host-slow-start': ['Cline', [initialize, { ...answer, time: 12_000 }], opening()],
  'host-name-characters': [
    'a dot',
    listing({ name: 'shop.logo' }),
    listing({ name: 'shop-logo_2' }),
  ],
  'host-name-length': [
    'Claude Desktop',
    listing({ name: 'a'.repeat(65) }),
    listing({ name: 'a'.repeat(59) }),
  ],
  'host-root-schema': ['VS Code deletes', taking({ anyOf: [{}] }), argument({ anyOf: [{}] })],
  'host-property-key': [
    'Anthropic API refuses "城市"',
    taking({ properties: { 城市: {} } }),
    taking({ properties: { 'a.b-c': {} } }),
  ],
  'host-description-length': [
    'Claude Code',
    listing({ description: 'a'.repeat(2049) }),
    listing({ description: 'a'.repeat(2048) }),
  ],
  'host-tool-count': ['Windsurf', tools(101), tools(100)],
  'host-array-items': [
    'VS Code and OpenAI',
    argument({ type: 'array' }),
    argument({ type: 'array', items: {} }),
  ],
  'host-gemini-keywords': [
    'additionalProperties',
    taking({ additionalProperties: false }),
    taking({ properties: { additionalProperties: {} } }),
  ],
});

test.each([
  ['host-name-length', listing({ name: 'a'.repeat(60) }), 'Cursor'],
  ['host-name-collision', named('files.read', 'files_read'), 'In opencode, this'],
  [
    'host-name-collision',
    named(...['x', 'y'].map((middle) => 'a'.repeat(35) + middle + 'a'.repeat(35))),
    'In Gemini CLI, this',
  ],
  ['host-text-differs', saying(['Done'], { id: 'A-17', total: 18 }), 'Gemini CLI and opencode'],
  ['host-text-differs', saying(['Total: 19'], { total: 18 }), 'Codex'],
  ['host-text-differs', saying(['Total: 1,235'], { total: 1234 }), 'Codex'],
  ['host-text-differs', saying(['18 度，数据已过期，请稍后重试'], { 温度: 18 }), 'Codex'],
  ['missing-text-fallback', saying([], { total: 18 }), 'Gemini CLI'],
  ['host-name-characters', listing({ name: '3d' }), 'Gemini'],
  ['host-tool-count', tools(129), 'VS Code'],
  ['host-root-schema', taking({ not: {} }), 'OpenAI'],
])('%s names the host', (id, events, host) => {
  expect(problemsOf(id, events)[0].detail).toContain(host);
});

test.each([
  [['3'], { result: 3 }],
  [['3.0'], { result: 3 }],
  [['true'], { result: true }],
  [['a', 'b'], { result: ['a', 'b'] }],
  [['{\n  "id": 1\n}', '{\n  "id": 2\n}'], { result: [{ id: 1 }, { id: 2 }] }],
  [['{"city": "\\u676d\\u5dde"}'], { result: '{"city": "\\u676d\\u5dde"}' }],
  [['Deleted.'], { success: true, message: 'Deleted.' }],
  [['The total price is 22.86'], { totalPrice: 22.857 }],
  [['Total: 1,234,567.89'], { total: 1234567.891 }],
  [['100,200'], { result: [100, 200] }],
  [['杭州的气温是 -3 度'], { city: '杭州', degrees: -3 }],
])('the text %j says the same as %j', (texts, structured) => {
  expect(problemsOf('host-text-differs', saying(texts, structured))).toEqual([]);
});

test("a task's text may repeat the arguments of the call that started it", () => {
  const content = [{ type: 'text', text: '17 + 25 = 42' }];
  const call = { name: 'go', arguments: { a: 17, b: 25 }, task: {} };
  const problemsFor = (sum) =>
    problemsOf(
      'host-text-differs',
      legacy(
        exchange('tools/call', call, { result: { task: { taskId: 't', status: 'working' } } }),
        exchange(
          'tasks/result',
          { taskId: 't' },
          { result: { content, structuredContent: { sum } } },
          2,
        ),
      ),
    );
  expect([problemsFor(42).length, problemsFor(43).length]).toEqual([0, 1]);
});

const rulesOn = (events) =>
  recorded(events)
    .history.problems.current()
    .map(({ rule }) => rule.id);

test.each([
  ['查询天气', 'tool-name'],
  ['a'.repeat(129), 'tool-name'],
  ['3d.view', 'host-name-characters'],
])('the name %s gets one warning', (name, id) => {
  expect(rulesOn(named(name))).toEqual([id]);
});

test('a keyword that every tool has is one hint, over all pages', () => {
  const inputSchema = { type: 'object', additionalProperties: false };
  const page = (name: string, id: number, cursor?, nextCursor?) =>
    exchange(
      'tools/list',
      { cursor },
      { result: { tools: [tool({ name, inputSchema })], nextCursor } },
      id,
    );
  const events = legacy(page('a', 1, undefined, 'next'), page('b', 2, 'next'));
  expect(problemsOf('host-gemini-keywords', events).map(({ detail }) => detail)).toEqual([
    'The tool "a" and 1 more have additionalProperties.',
  ]);
});
