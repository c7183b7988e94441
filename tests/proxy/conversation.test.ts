import { describe, expect, test } from 'vitest';
import { API_KINDS } from '@/lib/model/api';
import { transcriptOf } from '@/proxy/chat/conversation';
import { Driver } from '@/proxy/driver/driver';
import { modelOperations } from '@/proxy/server/model-operations';
import { Trace } from '@/proxy/store/trace';
import { cannedServer } from '../support/canned';
import { chatWith, MODEL_KEY } from '../support/chat';
import { englishLeftIn } from '../support/chinese';
import { connect, defer } from '../support/connect';
import { sdkServer, testServer } from '../support/paths';

const SERVER = [sdkServer('legacy')];

describe.each(API_KINDS)('a conversation over %s', (api) => {
  test('runs a call with its digits intact, hands back the result, and reopens from the trace', async () => {
    const args = '{"a":1234567890123456789,"b":2}';
    const chat = await chatWith(
      SERVER,
      [{ reasoning: '用 add', calls: [['add', args]] }, { text: '好了。' }],
      { api },
    );
    expect(await chat.say('加一下')).toBe('answered');

    const [asking, answering] = chat.turns();
    expect(asking).toMatchObject({
      reasoning: '用 add',
      usage: { input: 100, output: 20 },
      calls: [{ tool: { name: 'add' }, mistakes: [], result: { decision: 'allowed' } }],
    });
    expect(answering?.text).toBe('好了。');
    const frame = chat.events().find(({ seq }) => seq === asking?.calls[0]?.result?.frame);
    expect(frame).toMatchObject({ parent: asking?.seq, raw: expect.stringContaining(args) });
    expect(chat.requests[1]?.raw).toMatch(/1234567890123456789.*12345678901234\d{5}/);
    expect(chat.rows().slice(-4)).toMatchObject([
      { method: 'user', name: '加一下' },
      { method: 'model', status: 'ok', args: 'calls add' },
      { method: 'tools/call', name: 'add', index: chat.trace.rowAt(frame.seq) },
      { method: 'model', status: 'ok', args: '好了。' },
    ]);
    expect(JSON.stringify(chat.requests[0]?.headers)).toContain(MODEL_KEY);
    expect(chat.traceText()).not.toContain(MODEL_KEY);

    const { items } = chat.conversation.transcript;
    await chat.connection.close();
    const trace = new Trace(chat.trace.path, 'read');
    defer(() => trace.close());
    trace.read({});
    expect(transcriptOf(trace, chat.conversation.id).update().items).toEqual(items);
  });
});

const lastOutputs = ({ body }) =>
  body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
const callsOf = (chat) => chat.rows().filter(({ method }) => method === 'tools/call');

test('names each mistake to the model, and never runs invalid JSON or a cut-off call', async () => {
  const chat = await chatWith(SERVER, [
    {
      calls: [
        ['ad', '{}'],
        ['add', '{"a":1,'],
        ['add', '{"a":1,"b":"two"}'],
        ['add', '{"a":1,"b":2,"round":true}'],
        ['add', '{"a":1,"b":2}'],
      ],
      isCutOff: true,
    },
    { text: 'Sorry.' },
  ]);
  expect(await chat.say('Add')).toBe('answered');
  expect(lastOutputs(chat.requests[1])).toEqual([
    expect.stringMatching(/not run.*no tool "ad".*add/),
    expect.stringMatching(/not run.*not valid JSON/),
    expect.stringMatching(/The argument "b" must be/),
    expect.stringMatching(/^3\n.*"round" is not in the tool's schema/),
    expect.stringMatching(/not run.*ended before the call was complete/),
  ]);
  for (const { mistakes } of chat.turns()[0].calls)
    expect(englishLeftIn(mistakes[0].message)).toBeUndefined();
  expect(callsOf(chat)).toHaveLength(2);
});

test('ends at the limit on steps, and can go on from there', async () => {
  const chat = await chatWith(SERVER, [{ calls: [['add', '{"a":1,"b":2}']] }]);
  expect(await chat.say('Loop', { maxSteps: 2 })).toBe('steps');
  expect(await chat.respond({ maxSteps: 1 })).toBe('steps');
  expect(chat.requests.map(lastOutputs)).toEqual([[], ['3'], ['3', '3']]);
});

test('Stop cancels the running call, runs no other, and leaves no call without a result', async () => {
  const chat = await chatWith(SERVER, [
    {
      calls: [
        ['wait', '{}'],
        ['add', '{"a":1,"b":2}'],
      ],
    },
    { text: 'Yes.' },
  ]);
  const stop = new AbortController();
  const ending = chat.say('Wait', { signal: stop.signal });
  await expect.poll(() => callsOf(chat)).toHaveLength(1);
  stop.abort();
  expect(await ending).toBe('stopped');
  expect(callsOf(chat)).toMatchObject([{ status: 'cancelled' }]);
  await chat.say('Still there?');
  expect(lastOutputs(chat.requests[1])).toEqual([
    expect.stringContaining('stopped'),
    expect.stringContaining('not run'),
  ]);
});

test('Stop ends the wait for a server that does not come up, and its call is never sent', async () => {
  const chat = await chatWith(SERVER, [{ calls: [['add', '{"a":1,"b":2}']] }]);
  const { connection } = chat;
  const { spec } = connection.state;
  const silent = { kind: 'command', command: 'node', args: ['-e', 'process.stdin.resume()'] };
  const stop = new AbortController();
  const ending = await chat.say('Add', {
    signal: stop.signal,
    async approve() {
      void connection.restart({ ...spec, target: silent });
      setImmediate(() => stop.abort());
      return 'allow';
    },
  });
  expect(ending).toBe('stopped');
  await connection.restart(spec);
  await connection.listed();
  expect(callsOf(chat)).toEqual([]);
});

test('tells the model of a server that died in the call', async () => {
  const script = [{ calls: [['crash', '{}']] }, { text: 'Oh.' }];
  const chat = await chatWith([testServer('lunch.js')], script);
  expect(await chat.say('Crash')).toBe('answered');
  expect(chat.turns()[0].calls[0].result).toMatchObject({ decision: 'allowed', isError: true });
  expect(lastOutputs(chat.requests[1])).toEqual([expect.stringMatching(/^Error: The server/)]);
  expect(chat.requests[1].body.tools).toEqual(chat.requests[0].body.tools);
});

test('tells a call that a restart broke off from one that was never sent', async () => {
  const chat = await chatWith(SERVER, [{ calls: [['wait', '{}']] }]);
  const { connection } = chat;
  const waiting = chat.say('Wait', { maxSteps: 2 });
  await expect.poll(() => callsOf(chat)).toHaveLength(1);
  await connection.disconnect();
  await waiting;
  expect(chat.turns().map(({ calls }) => calls[0].result.parts[0].text)).toEqual([
    'The server was restarted or disconnected before it answered.',
    'The call was not sent, because the server is not connected.',
  ]);
});

test('does not wait for a list of resources that never comes', async () => {
  const chat = await chatWith([testServer('lunch.js'), 'endless-resources'], [{ text: 'Hi.' }]);
  expect(await chat.say('Hello')).toBe('answered');
  expect(chat.connection.catalog.lists.resources.status).toBe('loading');
  expect(chat.requests[0].body.tools).toHaveLength(4);
});

test('counts the cost of just the tools that a model is offered', async () => {
  const tools = [
    ...['on', 'off'].map((name) => ({ name, inputSchema: { type: 'object' } })),
    { name: 'for_view', inputSchema: { type: 'object' }, _meta: { ui: { visibility: ['app'] } } },
  ];
  const { connection, listed } = await connect(cannedServer({ 'tools/list': { tools } }, defer));
  await listed();
  const servers = [{ connection: connection.id, without: ['off'] }];
  const { toolCosts } = modelOperations({ get: () => connection });
  expect(await toolCosts({ api: 'messages', servers })).toMatchObject({ tools: 1 });
});

test('tools of the same name reach their own servers', async () => {
  const other = await connect(SERVER, { env: { WHO: 'second' } });
  const chat = await chatWith(SERVER, [
    ({ body }) => ({
      calls: body.tools
        .filter((tool) => tool.function.name.includes('variable'))
        .map((tool) => [tool.function.name, '{"name":"WHO"}']),
    }),
    { text: 'Done.' },
  ]);
  await chat.say('Who?', {
    servers: [chat, other].map(({ connection }) => new Driver(connection)),
  });
  expect(lastOutputs(chat.requests[1])).toEqual(['unset', 'second']);
  expect(chat.turns()[0].calls.map(({ tool }) => tool.connection)).toEqual([
    undefined,
    other.connection.id,
  ]);
});
