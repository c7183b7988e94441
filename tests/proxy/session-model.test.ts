import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { Driver } from '@/proxy/driver/driver';
import { cannedServer } from '../support/canned';
import { connect, defer, prepare, textOf } from '../support/connect';
import { serve } from '../support/http-servers';
import { CLI, scratchFolder, sdkServer } from '../support/paths';
import { reopened } from '../support/reopened';

// `prepare` also checks, after each test of any file, that the trace reopens as the same model.

const ACCEPTED = { action: 'accept', content: {} };
const interactive = (era: string) => [process.execPath, sdkServer(`interactive-${era}`)];

/** Makes calls of every shape: with input, as a task, rejected, and cancelled in a request and in a task. */
async function makeCalls({ connection, trace, listed }) {
  const { questions } = connection;
  const latest = (name: string) => trace.history.callsAbout(`tools:${name}`).at(-1);
  const start = (name: string, args = {}) =>
    connection.call('tools/call', { name, arguments: args });
  const answered = async (name: string, answer) => {
    const call = start(name);
    await expect.poll(() => questions.state).toHaveLength(1);
    expect(latest(name).phase).toBe('running');
    questions.answer(questions.state[0].id, answer);
    await call;
  };
  const cancelled = async (name: string, args, isUnderWay: (call) => unknown) => {
    const call = start(name, args);
    await expect
      .poll(() => latest(name).phase === 'running' && isUnderWay(latest(name)))
      .toBeTruthy();
    connection.cancelCalls(`tools:${name}`);
    await call;
  };
  await listed();
  await answered('ask_form', ACCEPTED);
  await answered('task', ACCEPTED);
  await cancelled('halfway', {}, ({ progress }) => progress);
  await cancelled('task', { endless: true }, ({ last }) => last.method.startsWith('tasks/'));
  return answered;
}

const summaryOf = ({ history }, name: string) =>
  history
    .callsAbout(`tools:${name}`)
    .map(({ first, last, phase, task }) => [first.status, last.method, phase, task?.status]);

describe.each([
  ['legacy', 'ok', 'tasks/result'],
  ['modern', 'needs input', 'tasks/get'],
])('in the %s era', (era, firstStatus, fetchesResult) => {
  test('a call of several requests is one call, live and reopened', async () => {
    const client = await connect(interactive(era));
    const answered = await makeCalls(client);
    await answered('ask_form', undefined);
    await client.connection.close();

    for (const trace of [client.trace, reopened(client.trace.path)]) {
      expect(summaryOf(trace, 'ask_form')).toEqual([
        [firstStatus, 'tools/call', 'done', undefined],
        era === 'modern'
          ? ['needs input', 'tools/call', 'cancelled', undefined]
          : ['tool error', 'tools/call', 'done', undefined],
      ]);
      expect(summaryOf(trace, 'task')).toEqual([
        ['ok', fetchesResult, 'done', 'completed'],
        ['ok', fetchesResult, 'cancelled', 'cancelled'],
      ]);
      expect(trace.history.callsAbout('tools:halfway')).toMatchObject([
        { phase: 'cancelled', progress: { progress: 1, total: 2, message: 'Half done' } },
      ]);
    }
  });

  test("a tap groups a host's requests into the same calls", async () => {
    const path = join(scratchFolder(defer), 'tap.jsonl');
    const tap = [process.execPath, CLI, 'tap', '--trace', path, '--'];
    const client = await connect([...tap, ...interactive(era)]);
    await makeCalls(client);
    await client.connection.close();

    const tapped = reopened(path);
    for (const name of ['ask_form', 'halfway'])
      expect(summaryOf(tapped, name)).toEqual(summaryOf(client.trace, name));
    expect(summaryOf(tapped, 'task')).toEqual(summaryOf(client.trace, 'task'));
  });

  test('a resource that is read again has the notification as its parent', async () => {
    const { connection, call, trace, events, listed } = await connect(interactive(era));
    await listed();
    await connection.subscriptions.subscribe('test://counter');
    const reads = () => trace.history.callsAbout('resources:test://counter');
    await expect.poll(() => call('bump').then(reads)).not.toHaveLength(0);
    const parent = events().find(({ seq }) => seq === reads()[0].parent);
    expect(parent.raw).toContain('notifications/resources/updated');
  });
});

test('our ids and progress tokens avoid those that were sent by hand', async () => {
  const { connection, call, listed, events } = await connect(interactive('legacy'));
  await listed();
  const sent = () =>
    events()
      .filter(({ from }) => from === 'client')
      .map(({ raw }) => JSON.parse(raw));
  const id = Math.max(...sent().map((message) => message.id ?? 0)) + 1;
  const params = { name: 'halfway', _meta: { progressToken: 1 } };
  await connection.sendByHand(JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params }));
  expect(textOf(await call('meta'))).toContain('{"progressToken":2}');
  expect(sent().at(-1).id).toBe(id + 1);
});

test('two first calls at once both wait for the definition that requires a task', async () => {
  const { connection, events } = prepare(interactive('legacy'), {}, undefined, {
    listsOnDemand: true,
  });
  void connection.restart();
  const driver = new Driver(connection, async () => ACCEPTED);
  const call = () => driver.request('tools/call', { name: 'task', arguments: {} });
  for (const { result } of await Promise.all([call(), call()]))
    expect(result.content[0].text).toContain('accept');
  expect(events().filter(({ raw }) => raw?.includes('"tools/list"'))).toHaveLength(1);
});

test('a tool that was removed has no definition after a restart', async () => {
  const tools = ['kept', 'removed'].map((name) => ({ name, inputSchema: { type: 'object' } }));
  const words = cannedServer({ 'tools/list': { tools } }, defer);
  const { connection, listed } = await connect(words);
  await listed();
  expect(connection.catalog.tool('removed')).toBeDefined();
  writeFileSync(words[1], readFileSync(words[1], 'utf8').replace('removed', 'added'));
  await connection.restart();
  await listed();
  expect(['kept', 'removed'].map((name) => connection.catalog.tool(name))).toEqual([
    tools[0],
    undefined,
  ]);
});

describe('over HTTP', () => {
  const GREETING = {
    protocolVersion: '2025-11-25',
    capabilities: {},
    serverInfo: { name: 'by-hand', version: '1' },
  };
  const serving = (handle) =>
    serve(async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method, params } = JSON.parse(await readText(request));
      const answer = (result, status = 200) =>
        response
          .writeHead(status, { 'content-type': 'application/json' })
          .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
      if (id === undefined) return response.writeHead(202).end();
      return handle(method, answer, response, { id, params, path: request.url });
    }, defer);

  test('a failure is classified by its own exchange, whichever came last', async () => {
    const refused = new EventTarget();
    const wasRefused = once(refused, 'sent');
    const { origin } = await serving(async (method, answer, response) => {
      if (method === 'initialize') return answer(GREETING);
      if (method === 'private') return response.writeHead(403).end('No');
      await wasRefused;
      response.writeHead(503).end('Busy');
    });
    const driver = new Driver((await connect([origin], { protocol: 'legacy' })).connection);
    const kindOf = (method: string) => driver.request(method).catch(({ kind }) => kind);
    const slow = kindOf('slow');
    expect(await kindOf('private')).toBe('authorization');
    refused.dispatchEvent(new Event('sent'));
    expect(await slow).toBe('unreachable');
  });

  test('a list or a call that is redirected to another site says so', async () => {
    const { origin } = await serving((method, answer, response) =>
      method === 'initialize'
        ? answer({ ...GREETING, capabilities: { tools: {} } })
        : response.writeHead(302, { location: 'https://login.test/' }).end(),
    );
    const { connection, listed, trace } = await connect([origin], { protocol: 'legacy' });
    await listed();
    expect(JSON.stringify(connection.state.lists.tools.diagnosis)).toContain('login.test');
    const { diagnosis } = await connection.call('tools/call', { name: 'go' });
    const [{ phase, last }] = trace.history.callsAbout('tools:go');
    expect([phase, trace.event(last.answer).diagnosis]).toEqual(['done', diagnosis]);
  });

  test('a listing that fails in the Console leaves the list alone, also after a redirect', async () => {
    const { origin } = await serving((method, answer, response, { id, path }) => {
      if (path === '/') return response.writeHead(307, { location: '/mcp' }).end();
      if (method === 'initialize') return answer({ ...GREETING, capabilities: { tools: {} } });
      answer(id === 'mine' ? {} : { tools: [{ name: 'go' }] });
    });
    const { connection, listed, trace } = await connect([origin], { protocol: 'legacy' });
    await listed();
    await connection.sendByHand('{"jsonrpc":"2.0","id":"mine","method":"tools/list"}');
    await expect.poll(() => trace.history.callsAbout('console')).toMatchObject([{ phase: 'done' }]);
    expect(connection.state.lists.tools).toMatchObject({ count: 1, diagnosis: undefined });
  });

  test('a handshake whose answer is the body of a 202 fails, as it does for real clients', async () => {
    const { origin } = await serving((_, answer) => answer(GREETING, 202));
    const { state } = await connect([origin], { protocol: 'legacy' });
    expect(state.status).toBe('Failed');
    expect(JSON.stringify(state.diagnosis)).toContain('202');
  });
});
