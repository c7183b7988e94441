import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_PROBLEMS_PER_RULE } from '@/lib/limits';
import { envelope } from '@/lib/protocol/envelope';
import { anyJson } from '@/tests/support/arbitraries';
import { client, recorded, server } from '@/tests/support/recorded';
import { checkRuleId, RULES } from './table';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ';
const MODERN = { _meta: envelope('2026-07-28', { name: 'c', version: '1' }) };
const NOT_FOUND = { error: { code: -32601, message: 'Method not found' } };

const lifecycle = (event) => ({ from: 'inspector', kind: 'lifecycle', ...event });
const stdout = (raw, more = {}) => ({ from: 'server', kind: 'stdout', raw, ...more });
const exchange = (method, params, answer, id = 1) => [
  client({ id, method, params }),
  server({ id, ...answer }),
];
const hello = { protocolVersion: '2025-11-25', clientInfo: { name: 'c', version: '1' } };
const greeting = (capabilities) => ({
  result: { protocolVersion: '2025-11-25', capabilities, serverInfo: { name: 's', version: '1' } },
});
const opening = ({ target = 'server.js', capabilities = { tools: {} }, offered = {} } = {}) => [
  lifecycle({ phase: 'start', target }),
  exchange('initialize', { ...hello, capabilities: offered }, greeting(capabilities), 0),
  client({ method: 'notifications/initialized' }),
];
const legacy = (...events) => [opening(), events];
const modern = (...events) => [
  exchange('server/discover', MODERN, { result: { supportedVersions: ['2026-07-28'] } }, 0),
  events,
];

/** The events of an HTTP exchange whose request is the event number `http`. */
const post = (http, message, status, type = 'application/json') => [
  { from: 'client', kind: 'http-request', method: 'POST', url: 'http://localhost/', headers: [] },
  client(message, { http }),
  { from: 'server', kind: 'http-response', http, status, headers: [['content-type', type]] },
];
const overHttp = (...events) => [
  lifecycle({ phase: 'start', target: 'http://localhost/', url: 'http://localhost/' }),
  post(1, { id: 0, method: 'initialize', params: { ...hello, capabilities: {} } }, 200),
  server({ id: 0, ...greeting({}) }, { http: 1 }),
  events,
];
const pingAs = (type) =>
  overHttp(
    post(5, { id: 1, method: 'ping' }, 200, type),
    server({ id: 1, result: {} }, { http: 5 }),
  );

const tool = (more = {}) => ({
  name: 'go',
  description: 'Goes.',
  inputSchema: { type: 'object' },
  ...more,
});
const list = (...tools) => exchange('tools/list', {}, { result: { tools } });
const listing = (more) => legacy(list(tool(more)));
const taking = (schema) => listing({ inputSchema: { type: 'object', ...schema } });
const argument = (a, schema = {}) => taking({ properties: { a }, ...schema });
const tools = (count) =>
  legacy(list(...Array.from({ length: count }, (_, n) => tool({ name: `t${n}` }))));
const returning = (result, outputSchema?) =>
  legacy(
    list(tool({ outputSchema })),
    exchange('tools/call', { name: 'go' }, { result: { content: [], ...result } }, 2),
  );
const block = (content) => returning({ content: [content] });
const image = (data, mimeType = 'image/png') => block({ type: 'image', mimeType, data });
const TOTAL = { type: 'object', properties: { total: { type: 'number' } } };
const ping = client({ id: 1, method: 'ping' });
const pong = server({ id: 1, result: {} });
const withToken = client({
  id: 1,
  method: 'tools/call',
  params: { name: 'go', _meta: { progressToken: 7 } },
});
const progress = (value, progressToken = 7) =>
  server({ method: 'notifications/progress', params: { progressToken, progress: value } });
const page = (id, cursor, nextCursor) =>
  exchange('tools/list', { cursor }, { result: { tools: [], nextCursor } }, id);
const log = server({ method: 'notifications/message', params: { level: 'info', data: 'up' } });
const askRoots = server({ id: 9, method: 'roots/list' });
const marked = (type) =>
  modern(
    list(
      tool({ inputSchema: { type: 'object', properties: { a: { type, 'x-mcp-header': 'A' } } } }),
    ),
  );
const padded = (length) => legacy(ping, server({ id: 1, result: { x: 'x'.repeat(length) } }));

/** By rule: what it says, the events on which it fires, and near misses on which it stays quiet. */
const CASES: Record<string, [says: string, fires: unknown[], ...quiet: unknown[][]]> = {
  'stray-stdout': [
    '"booting"',
    legacy(stdout('booting')),
    legacy({ ...stdout('up'), kind: 'stderr' }),
    overHttp(stdout('listening')),
  ],
  'glued-output': [
    '"working..."',
    legacy(ping, stdout(`working...${pong.raw}`)),
    legacy(stdout('working... {"a":1}')),
  ],
  'invalid-json': [
    'NaN',
    legacy(ping, stdout('{"jsonrpc":"2.0","id":1,"result":{"x":NaN}}')),
    legacy(stdout("{'a': 1}")),
  ],
  'not-utf8': [
    'another encoding',
    legacy(ping, { ...pong, rawBase64: 'xOM=' }),
    legacy(stdout('\uFFFD', { kind: 'stderr', rawBase64: 'xOM=' })),
  ],
  'invalid-jsonrpc': [
    'both "result" and "error"',
    legacy(ping, server({ id: 1, result: {}, error: null })),
    legacy(ping, pong),
    legacy(server({ id: null, ...NOT_FOUND })),
  ],
  'extra-envelope-key': [
    '"took"',
    legacy(ping, server({ id: 1, result: {}, took: 3 })),
    legacy(ping, server({ id: 1, result: { took: 3 } })),
  ],
  'unknown-id': [
    'the id 1',
    legacy(pong),
    legacy(ping, pong),
    legacy({ ...ping, raw: '{' }, server({ id: null, ...NOT_FOUND })),
  ],
  'repeated-response': ['The id 1', legacy(ping, pong, pong), legacy(ping, pong, ping, pong)],
  'retyped-id': ['as a string', legacy(ping, server({ id: '1', result: {} })), legacy(ping, pong)],
  'reused-id': ['The id 1', legacy(ping, pong, ping), modern(ping, pong, ping)],
  'unanswered-request': [
    'ping got no response',
    legacy(ping, lifecycle({ phase: 'end', diagnosis: { cause: 'It exited.' } })),
    legacy(ping, lifecycle({ phase: 'end' })),
  ],
  'request-timed-out': [
    'ping',
    legacy(ping, lifecycle({ phase: 'abandoned', request: 4, reason: 'timeout' })),
    legacy(ping, lifecycle({ phase: 'abandoned', request: 4, reason: 'cancelled' })),
  ],
  'repeated-cursor': [
    '"a" twice',
    legacy(page(1, undefined, 'a'), page(2, 'a', 'a')),
    legacy(page(1, undefined, 'a'), page(2, undefined, 'a')),
    legacy(page(1, undefined, 'a'), page(2, 'a', 'b'), page(3, 'a', 'b')),
  ],
  'message-schema': [
    '/result/content/0/text',
    block({ type: 'text', text: 5 }),
    block({ type: 'text', text: '5' }),
  ],
  'request-from-server': ['roots/list', modern(askRoots), legacy(askRoots)],
  'undeclared-capability': [
    'without declaring logging',
    legacy(log),
    [opening({ capabilities: { logging: {} }, offered: { roots: {} } }), log, askRoots],
  ],
  'unserved-list': [
    'tools/list',
    legacy(exchange('tools/list', {}, NOT_FOUND)),
    legacy(exchange('prompts/list', {}, NOT_FOUND)),
  ],
  'unserved-capability': [
    'tools/call',
    legacy(exchange('tools/call', { name: 'go' }, NOT_FOUND)),
    legacy(exchange('prompts/get', { name: 'go' }, NOT_FOUND)),
  ],
  'refused-ping': [
    'Method not found',
    legacy(exchange('ping', {}, NOT_FOUND)),
    modern(exchange('ping', {}, NOT_FOUND)),
  ],
  'early-request': [
    'tools/list',
    list(),
    [ping],
    legacy(list()),
    exchange('tools/list', MODERN, NOT_FOUND),
  ],
  'progress-backwards': [
    'from 2 to 1',
    legacy(withToken, progress(2), progress(1)),
    legacy(withToken, progress(1), progress(2)),
  ],
  'stray-progress': [
    'had been answered',
    legacy(withToken, pong, progress(1)),
    legacy(withToken, progress(1), pong),
  ],
  'http-status': [
    '200, not 202',
    overHttp(post(5, { method: 'notifications/initialized' }, 200)),
    overHttp(post(5, { method: 'notifications/initialized' }, 202)),
  ],
  'http-content-type': [
    'text/plain',
    pingAs('text/plain'),
    pingAs('Application/JSON; charset=utf-8'),
  ],
  'missing-schema': [
    '"input_schema"',
    listing({ inputSchema: undefined, input_schema: {} }),
    listing({}),
  ],
  'invalid-schema': [
    '/inputSchema/properties/a/type',
    argument({ type: 'str' }),
    argument({ type: ['string', 'null'] }),
    taking({ properties: { type: { type: 'string' }, required: { const: { type: 5 } } } }),
  ],
  'dangling-ref': [
    '#/$defs/B',
    argument({ $ref: '#/$defs/B' }),
    argument({ $ref: '#/$defs/B' }, { $defs: { B: {} } }),
    argument({ $ref: '#' }),
  ],
  'remote-ref': [
    'example.com',
    argument({ $ref: 'https://example.com/a.json' }),
    argument({ $ref: '#' }),
  ],
  'unportable-pattern': [
    '/inputSchema/properties/a',
    argument({ pattern: '(?P<year>\\d+)' }),
    argument({ pattern: '^\\d+$' }),
  ],
  'required-not-property': [
    'the property is "city"',
    taking({ properties: { city: {} }, required: ['citty'] }),
    taking({ allOf: [{ properties: { city: {} } }], required: ['city'] }),
  ],
  'invalid-default': [
    '/inputSchema/properties/a/default',
    argument({ type: 'string', default: null }),
    argument({ anyOf: [{ type: 'string' }, { type: 'null' }], default: null }),
  ],
  'repeated-name': ['"go"', legacy(list(tool(), tool())), legacy(list(tool()), list(tool()))],
  'no-description': [
    'only its name',
    listing({ description: ' ' }),
    listing({ description: '查询天气' }),
  ],
  'invisible-characters': [
    'U+200B',
    listing({ description: 'Go\u200Bes' }),
    listing({ description: 'A family 👨‍👩‍👧\n\tgoes' }),
  ],
  'invalid-param-header': [
    '"A"',
    marked('array'),
    marked('string'),
    argument({ type: 'array', 'x-mcp-header': 'A' }),
  ],
  'tool-name': ['"天"', listing({ name: '天气' }), listing({ name: 'shop.logo' })],
  'output-schema-mismatch': [
    '/total',
    returning({ structuredContent: { total: '18' } }, TOTAL),
    returning({ structuredContent: { total: 18 } }, TOTAL),
  ],
  'missing-structured-content': [
    'outputSchema',
    returning({}, TOTAL),
    returning({ isError: true }, TOTAL),
    returning({}),
  ],
  'unchecked-result': [
    'broken',
    returning({ structuredContent: {} }, { type: 'object', $ref: '#/none' }),
    returning({ structuredContent: {} }, TOTAL),
  ],
  'missing-text-fallback': [
    'shows its model nothing',
    returning({ structuredContent: { a: 1 } }),
    returning({ structuredContent: { result: null } }),
  ],
  'bad-base64': ['data:image', image(`data:image/png;base64,${PNG}`), image(PNG)],
  'mime-mismatch': [
    'but is image/png',
    image(PNG, 'image/jpeg'),
    image(PNG),
    image(btoa('<svg/>'), 'image/svg+xml'),
  ],
  'large-result': [
    'tokens',
    block({ type: 'text', text: 'many words '.repeat(9000) }),
    image(PNG.repeat(9000)),
  ],
  'oversized-message': ['10 MiB', padded(11e6), padded(10e6)],
  'host-name-characters': [
    'Anthropic API and OpenAI',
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
};

const problemsOf = (id, events) => recorded(events).history.problems.ofRule(id);

describe.each(RULES.map(({ id }) => id))('%s', (id) => {
  const [says, fires, ...quiet] = CASES[id];
  test('fires', () => {
    expect(problemsOf(id, fires).map(({ detail }) => detail)).toEqual([
      expect.stringContaining(says),
    ]);
  });
  test('stays quiet', () => {
    expect(quiet).not.toEqual([]);
    for (const events of quiet) expect(problemsOf(id, events)).toEqual([]);
  });
});

test.each([
  ['server.py', 'print(…, file=sys.stderr)', 'console'],
  ['uv run weather', 'print(…, file=sys.stderr)', 'console'],
  ['node build/index.js', 'console.error', 'print'],
])("the fix for stray output from %s is in the server's language", (target, named, unnamed) => {
  const [{ fix }] = problemsOf('stray-stdout', [opening({ target }), stdout('booting')]);
  expect(fix).toContain(named);
  expect(fix).not.toContain(unnamed);
});

test.each([
  ['host-name-length', listing({ name: 'a'.repeat(60) }), 'Cursor'],
  ['host-name-length', listing({ name: 'a'.repeat(129) }), 'Gemini'],
  ['host-name-characters', listing({ name: '3d' }), 'Gemini'],
  ['host-tool-count', tools(129), 'VS Code'],
  ['host-root-schema', taking({ not: {} }), 'OpenAI'],
])('%s names the host', (id, events, host) => {
  expect(problemsOf(id, events)[0].detail).toContain(host);
});

test('an answer to a notification is found, though a request has followed it', () => {
  const answered = (code) =>
    legacy(ping, server({ id: null, error: { code, message: 'No' } }), pong);
  expect(problemsOf('unknown-id', answered(-32601))[0].detail).toContain('a notification');
  expect(problemsOf('unknown-id', answered(-32700))).toEqual([]);
});

test("a refusal of the client's answer is not taken for the open call's", () => {
  const refusal = server({ id: null, error: { code: -32600, message: 'No' } });
  const events = legacy(
    list(),
    ping,
    askRoots,
    client({ id: 9, result: { roots: [] } }),
    refusal,
    pong,
  );
  expect(problemsOf('repeated-response', events)).toEqual([]);
});

test("a task's result is held to the schema of a call's", () => {
  const ending = (content) =>
    legacy(
      exchange('tools/call', { name: 'go' }, { result: { task: { taskId: 't' } } }),
      exchange('tasks/result', { taskId: 't' }, { result: { content } }, 2),
    );
  expect(problemsOf('message-schema', ending('text'))[0].detail).toContain(
    "the task's result, /content",
  );
  expect(problemsOf('message-schema', ending([]))).toEqual([]);
});

test('a request that the server withdraws is cancelled', () => {
  const withdrawal = server({ method: 'notifications/cancelled', params: { requestId: 9 } });
  expect(recorded(legacy(askRoots, withdrawal)).history.row(3)).toMatchObject({
    method: 'roots/list',
    status: 'cancelled',
  });
});

test('a schema whose root is only a reference gets a fix of its own', () => {
  const outputSchema = { $ref: '#/$defs/Dir', $defs: { Dir: { type: 'object' } } };
  const [{ fix }] = problemsOf('invalid-schema', listing({ outputSchema }));
  expect(fix).toContain('beside the $ref');
});

test('a clean exchange has no problem at all', () => {
  const result = { content: [{ type: 'text', text: '18' }], structuredContent: { total: 18 } };
  expect(recorded(returning(result, TOTAL)).history.problems.current()).toEqual([]);
});

test("a definition's problem goes once it is listed without it, and its row keeps it", () => {
  const { history } = recorded(
    listing({ description: '' }),
    exchange('tools/list', {}, { result: { tools: [tool()] } }, 2),
  );
  expect(history.problems.current()).toEqual([]);
  expect(history.row(3)).toMatchObject({ method: 'tools/list', severity: 'warning' });
});

test('a silenced rule marks nothing', () => {
  const { history } = recorded(legacy(stdout('booting')));
  history.problems.silence(['stray-stdout']);
  expect([history.problems.current(), history.row(3).status]).toEqual([[], 'none']);
});

test('a flood of different faults is counted, and not kept', () => {
  const lines = Array.from({ length: MAX_PROBLEMS_PER_RULE + 50 }, (_, n) => stdout(`line ${n}`));
  const problems = problemsOf('stray-stdout', legacy(lines));
  expect([problems.length, problems.at(-1).count]).toEqual([MAX_PROBLEMS_PER_RULE + 1, 50]);
});

test('a mistyped id gets the near match', () => {
  expect(() => checkRuleId('stray-stdot')).toThrow('Did you mean stray-stdout?');
});

test('no answer makes a rule throw, and each problem says something', () => {
  const keys =
    'name description inputSchema outputSchema type properties required items default $ref pattern content text data mimeType structuredContent nextCursor';
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      anyJson,
      fc.constantFrom('object', 'array', 'image', 'go', '#'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys.split(' ')), tie('value'), { maxKeys: 6 }),
    ),
  }));
  const methods = fc.constantFrom('initialize', 'tools/call', 'resources/read', 'prompts/list');
  fc.assert(
    fc.property(value, value, methods, value, (definition, schema, method, result) => {
      const events = legacy(
        list(definition, tool({ inputSchema: schema, outputSchema: schema })),
        exchange(method, { name: 'go' }, { result }, 2),
        server({ method: 'notifications/progress', params: result }),
      );
      for (const { detail } of recorded(events).history.problems.current())
        expect(detail).toMatch(/\w.*\.$|…$/s);
    }),
  );
});
