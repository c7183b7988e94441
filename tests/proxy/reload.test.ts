import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, test } from 'vitest';
import { envelope } from '@/lib/protocol/envelope';
import { runCli, spawnCli } from '../support/cli';
import { defer } from '../support/connect';
import { openHost } from '../support/hosts';
import { CLI, nodeProjectWith, scratchFolder } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';
import { reloadingTap, source, until } from '../support/reloading';

const EXTENDED = { tags: ['extended'] };
const says = (word: string) => `'tools/call': () => text('${word}'),`;
const lists = (name: string) => `'tools/list': () => ({ tools: [tool('${name}')] }),`;
const HANGS = `console.error('pid', process.pid); setInterval(() => {}, 1000);`;
const cancel = (requestId) => ({ method: 'notifications/cancelled', params: { requestId } });
const count = (text: string, part: string) => text.split(part).length - 1;

const modernSource = (name: string) => `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
serveStdio(() => {
  const capabilities = { tools: { listChanged: false } };
  const server = new McpServer({ name: 's', version: '1' }, { capabilities });
  server.registerTool('${name}', { description: 'Does it.' }, () => ({ content: [{ type: 'text', text: '${name}' }] }));
  return server;
}, { legacy: 'reject' });`;

test('a new process gets the session, and the host hears only of the list that changed', async () => {
  const rest = `initialize: () => greeting({ tools: {}, prompts: {}, resources: { subscribe: true }, logging: {} }),
    'prompts/list': ({ params }) => params.cursor ? { prompts: [] } : { prompts: [{ name: 'p' }], nextCursor: String(process.pid) },
    'logging/setLevel': () => ({}), 'resources/subscribe': () => ({}), 'resources/unsubscribe': () => ({}),`;
  const tap = await reloadingTap(source(rest + says('one')));
  expect((await tap.initialize()).capabilities.tools).toEqual({ listChanged: true });
  await tap.ask('tools/list');
  await tap.ask('prompts/list', { cursor: (await tap.ask('prompts/list')).result.nextCursor });
  await tap.ask('logging/setLevel', { level: 'debug' });
  for (const uri of ['a://kept', 'a://dropped']) await tap.ask('resources/subscribe', { uri });
  await tap.ask('resources/unsubscribe', { uri: 'a://dropped' });

  await tap.save(source(rest + says('two')));
  expect([await tap.call(), tap.notified()]).toEqual(['two', []]);
  await tap.save(source(rest + says('three') + lists('new')));
  expect(await tap.call('new')).toBe('three');
  expect(tap.notified()).toEqual(['notifications/tools/list_changed']);

  const { rows, rules } = await tap.finish();
  const sent = ['"name":"host"', '/initialized', '"debug"', 'a://kept', 'a://dropped'];
  expect(sent.map((part) => count(tap.seen.stderr, part))).toEqual([3, 3, 3, 3, 2]);
  expect(tap.seen.messages.flatMap(({ id }) => id ?? [])).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect(rules).toEqual([]);
  expect(rows.filter(({ kind, status }) => kind === 'request' && status !== 'ok')).toEqual([]);
  expect(pidsIn(tap.seen.stderr).filter(isRunning)).toEqual([]);
});

test('a call in flight finishes or gets an error, and a cancelled held call is never sent', async () => {
  const slow = `'tools/call': () => undefined,
    'notifications/cancelled': () => void send({ id: 'finishes', result: text('old') }),`;
  const tap = await reloadingTap(source(slow), { waits: { drain: 1000 } });
  await tap.initialize();
  const call = (id) => tap.send({ id, method: 'tools/call', params: { name: 'go' } });
  ['finishes', 'hangs', 'trigger'].forEach(call);
  await until(() => tap.seen.stderr.includes('trigger'));
  const saved = tap.save(source(says('new')));
  // The tap answers a ping itself only once it holds requests.
  await until(async () => {
    await tap.ask('ping');
    return readFileSync(tap.tracePath, 'utf8').includes('withheld');
  });
  ['held', 'withdrawn'].forEach(call);
  [cancel('withdrawn'), cancel('trigger')].forEach(tap.send);
  await saved;

  const textOf = async (id) => (await tap.answerTo(id)).result.content[0].text;
  expect(await Promise.all(['finishes', 'hangs', 'held'].map(textOf))).toEqual([
    'old',
    expect.stringContaining('was not sent again'),
    'new',
  ]);
  const { rows, rules } = await tap.finish();
  const timesSent = (id) => count(tap.seen.stderr, `"${id}"`);
  expect(['finishes', 'hangs', 'held', 'withdrawn'].map(timesSent)).toEqual([1, 1, 1, 0]);
  expect(rows.find(({ id }) => id === '"withdrawn"').status).toBe('cancelled');
  expect(rules).toEqual([]);
});

test('code that is broken from the start gives calls its exception, and a save recovers', async () => {
  const broken = `\n\nthrow new Error('bad key ' + process.env.API_KEY);`;
  const tap = await reloadingTap(broken, { env: { API_KEY: 'sk-12345678' } });
  const probe = await tap.ask('server/discover', { _meta: envelope('2026-07-28', {}) });
  expect(probe.error.code).toBe(-32601);
  await tap.initialize();
  const [{ name }] = (await tap.ask('tools/list')).result.tools;
  expect((await tap.ask('prompts/list')).result).toEqual({ prompts: [] });
  expect(await tap.call(name)).toMatch(/Error: bad key \*\*\*\n.*server\.js:3/);

  await tap.save(source(says('fixed')));
  expect(await tap.call()).toBe('fixed');
  expect(tap.notified()).toEqual(['notifications/tools/list_changed']);
  expect((await tap.ask('prompts/list')).result).toEqual({ prompts: [] });
  expect((await tap.finish()).rules).toEqual([]);

  const mock = await openHost([process.execPath, CLI, 'mock', tap.tracePath]);
  defer(() => mock.close());
  expect((await mock.listTools()).tools.map((tool) => tool.name)).toEqual(['go']);
});

describe('restarts that go wrong', EXTENDED, () => {
  test('while new code hangs or fails, lists stay and calls say why', async () => {
    const tap = await reloadingTap(source(), { waits: { call: 1500, opening: 100 } });
    await tap.initialize();
    const { result: listed } = await tap.ask('tools/list');
    await tap.save(HANGS);
    expect((await tap.ask('tools/list')).result).toEqual(listed);
    expect(await tap.call()).toMatch(/still restarting.*pid \d+/s);
    await tap.save('const a = 1;\nconst b = ;');
    await until(() => tap.seen.notes.some((note) => note.includes('exited')));
    expect(await tap.call()).toMatch(/server\.js:2.*SyntaxError/s);
    expect((await tap.ask('resources/read', { uri: 'a://b' })).error.message).toMatch(/Syntax/);
    await tap.save(
      source(`initialize: ({ id }) => void send({ id, error: { code: 1, message: 'no' } })`),
    );
    await until(() => tap.seen.notes.some((note) => note.includes('with an error')));
    await tap.save(source(says('back')));
    expect([await tap.call(), tap.notified()]).toEqual(['back', []]);
    expect((await tap.finish()).rules).toEqual([]);
    expect(pidsIn(tap.seen.stderr).filter(isRunning)).toEqual([]);
  });

  test('a crash fails its call once, and the next call starts the server again', async () => {
    const crashes = `'tools/call': ({ params }) => { if (params.name === 'boom') throw new Error('boom'); return text('alive'); }`;
    const tap = await reloadingTap(source(crashes, `console.log('a stray line')`));
    await tap.initialize();
    expect(await tap.call('boom')).toMatch(/exited with code 1\..*server\.js:4.*Error: boom/s);
    expect(await tap.call()).toBe('alive');
    expect(count(tap.seen.stderr, '"name":"boom"')).toBe(1);
    expect(tap.seen.lines.filter((line) => line === 'a stray line')).toHaveLength(2);
  });

  test('a server that exits at the probe for 2026-07-28 still gets initialize', async () => {
    const tap = await reloadingTap(source(`'server/discover': () => process.exit(1)`));
    const probe = await tap.ask('server/discover', { _meta: envelope('2026-07-28', {}) });
    expect(probe.error.code).toBe(-32601);
    expect((await tap.initialize()).serverInfo.name).toBe('by-hand');
  });

  test("a save during the first start gives the host the new code's handshake", async () => {
    const tap = await reloadingTap(HANGS);
    const handshake = tap.initialize();
    await tap.save(source());
    expect((await handshake).serverInfo.name).toBe('by-hand');
    expect((await tap.finish()).rules).toEqual([]);
  });

  test('after saves in a burst and during restarts, the last one runs', async () => {
    const tap = await reloadingTap(source());
    await tap.initialize();
    for (const n of [1, 2, 3]) await tap.save(source(says(`save ${n}`)));
    for (const n of [4, 5, 6]) writeFileSync(tap.path, source(says(`save ${n}`)));
    await expect.poll(() => tap.call()).toBe('save 6');
    await tap.finish();
    expect(pidsIn(tap.seen.stderr).filter(isRunning)).toEqual([]);
  });

  test("a late answer to an old process's question never reaches the new process", async () => {
    const asks = `'tools/call': ({ id }) => { call = id; send({ id: 0, method: 'roots/list' }); },
      response: ({ id, result }) => void send({ id: call, result: text(id + result.roots[0].uri) })`;
    const tap = await reloadingTap(source(asks, 'let call;'), { waits: { drain: 50 } });
    await tap.initialize({ roots: {} });
    const question = (n) =>
      until(() => tap.seen.messages.filter((m) => m.method === 'roots/list')[n]);
    const first = tap.call();
    await question(0);
    await tap.save(source(asks, 'let call; '));
    expect(await first).toContain('was not sent again');
    expect(tap.seen.messages).toContainEqual(
      expect.objectContaining({ params: expect.objectContaining({ requestId: 0 }) }),
    );

    const second = tap.call();
    const { id } = await question(1);
    tap.send({ id: 0, result: { roots: [{ uri: 'file:///old' }] } });
    tap.send({ id, result: { roots: [{ uri: 'file:///new' }] } });
    expect(await second).toBe('0file:///new');
    expect((await tap.finish()).rules).toEqual([]);
  });

  test.for(['stdin', 'SIGTERM', 'SIGKILL'])(
    'no process is left after %s during a restart',
    async (way) => {
      const cwd = nodeProjectWith({ 'server.js': source() }, defer);
      const tap = spawnCli(['tap', '--reload', '--', process.execPath, 'server.js'], defer, {
        cwd,
      });
      await until(() => tap.output.stderr.includes('Watching') && pidsIn(tap.output.stderr)[0]);
      writeFileSync(join(cwd, 'server.js'), `process.on('SIGTERM', () => {}); ${HANGS}`);
      await until(() => pidsIn(tap.output.stderr).length === 2);
      if (way === 'stdin') tap.child.stdin.end();
      else tap.child.kill(way);
      expect(await tap.exited).toBe(way === 'stdin' ? 0 : null);
      await expect.poll(() => pidsIn(tap.output.stderr).filter(isRunning)).toEqual([]);
    },
  );
});

test("the pipeline's steps see the host's frames, and none of the tap's", EXTENDED, async () => {
  const methods = [];
  const step = {
    async toServer({ messages: [{ id, method }] }) {
      methods.push(method);
      return method === 'ping'
        ? { answer: JSON.stringify({ jsonrpc: '2.0', id, result: { by: 'step' } }) }
        : undefined;
    },
  };
  const tap = await reloadingTap(source(), { steps: [step] });
  expect((await tap.initialize()).capabilities.tools.listChanged).toBe(true);
  expect((await tap.ask('ping')).result).toEqual({ by: 'step' });
  await tap.save(source(says('new')));
  expect(await tap.call()).toBe('new');
  expect(methods).toEqual(['initialize', 'notifications/initialized', 'ping', 'tools/call']);
});

test('an SDK client of 2026-07-28 keeps its stream, and lists again', EXTENDED, async () => {
  const cwd = nodeProjectWith({ 'server.js': modernSource('one') }, defer);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'tap', '--reload', 'server.js'],
    env: { MCP_INSPECT_HOME: scratchFolder(defer) },
    stderr: 'ignore',
    cwd,
  });
  let names;
  const onChanged = (_, tools) => (names = tools?.map(({ name }) => name));
  const client = new Client(
    { name: 'host', version: '1' },
    { versionNegotiation: { mode: { pin: '2026-07-28' } }, listChanged: { tools: { onChanged } } },
  );
  const errors = [];
  client.onerror = (error) => errors.push(error);
  defer(() => client.close());
  await client.connect(transport);
  await client.listTools();
  for (const name of ['two', 'three']) {
    writeFileSync(join(cwd, 'server.js'), modernSource(name));
    await until(() => names?.[0] === name);
    expect((await client.callTool({ name })).content[0].text).toBe(name);
  }
  expect(errors).toEqual([]);
});

test(
  'a modern stream is acknowledged once, and leaves no problem in the trace',
  EXTENDED,
  async () => {
    const tap = await reloadingTap(modernSource('one'));
    const _meta = envelope('2026-07-28', { name: 'host', version: '1' });
    const notifications = { toolsListChanged: true };
    tap.send({ id: 'stream', method: 'subscriptions/listen', params: { notifications, _meta } });
    await tap.ask('tools/list', { _meta });
    await tap.save('throw new Error("broken")');
    const { result } = await tap.ask('tools/call', { name: 'one', _meta });
    expect(result).toMatchObject({ isError: true, resultType: 'complete' });
    await tap.save(modernSource('two'));
    await tap.ask('tools/call', { name: 'two', _meta });
    expect((await tap.finish()).rules).toEqual([]);
    expect(tap.notified()).toEqual([
      'notifications/subscriptions/acknowledged',
      'notifications/tools/list_changed',
    ]);
    expect(tap.seen.messages.filter(({ id }) => id === 'stream')).toEqual([]);
  },
);

test('Content-Length framing is refused at once', async () => {
  const tap = await reloadingTap(HANGS);
  tap.stdin.write('Content-Length: 2\r\n\r\n{}');
  await expect(tap.ended).rejects.toThrow('Take out --reload');
});

test.for([
  [['--reload', 'http://127.0.0.1:1/mcp'], 'no URL'],
  [['--reload', '--', process.execPath, '-e', '0'], 'as in --watch'],
  [['--watch', 'src', '--', process.execPath], 'Add --reload'],
])('tap %s is refused', EXTENDED, async ([args, advice]) => {
  const { code, stderr } = await runCli(['tap', ...args], defer);
  expect([code, stderr]).toEqual([1, expect.stringContaining(advice)]);
});
