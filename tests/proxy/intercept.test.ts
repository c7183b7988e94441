import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect as connectSocket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { rowLines } from '@/lib/history/row-line';
import { RecordedAnswers } from '@/lib/mock/recorded-answers';

import { DEFAULT_TIMEOUT_MS } from '@/proxy/client/session';
import { readAnnouncements } from '@/proxy/intercept/announcements';
import { interceptStep } from '@/proxy/intercept/intercept-step';
import { tapStep } from '@/proxy/intercept/tap-step';
import { exportTrace } from '@/proxy/store/export-trace';
import { Trace } from '@/proxy/store/trace';
import { openBridge } from '../support/bridge';
import { runCli, spawnCli, startCli } from '../support/cli';
import { defer, prepare, textOf } from '../support/connect';
import { openHost } from '../support/hosts';
import { legacyHandler, modernHandler, serve } from '../support/http-servers';
import { httpTapInProcess } from '../support/in-process-taps';
import { answer, hold, listenForTaps, resultWith } from '../support/intercepting';
import { CLI, scratchFolder, sdkServer, TEST_BUILD } from '../support/paths';
import { reloadingTap, source } from '../support/reloading';
import { reopened } from '../support/reopened';

const SERVER = [process.execPath, sdkServer('legacy')];
const ECHO = [process.execPath, '-e', 'process.stdin.pipe(process.stdout)'];
const BUSY = { error: { code: -32000, message: 'Busy' } };
const line = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const marksOf = (row) =>
  row.interceptions?.map(({ side, action }) => `${side} ${action}`).join(', ');
const rowsIn = (trace) => trace.history.window('all', 0, Infinity).rows;
const faultsIn = ({ history }) =>
  history.problems
    .current()
    .filter(({ rule }) => rule.severity !== 'hint' && rule.id !== 'no-description');

async function httpTap(home: string, handler, endpoint = '/mcp') {
  const url = (await serve(handler, defer)).origin + endpoint;
  const step = await tapStep(home, { kind: 'url', url });
  const { origin, path, trace } = await httpTapInProcess(url, defer, {}, [step]);
  return { words: [origin + endpoint], path, close: trace };
}

function stdioTap() {
  const path = join(scratchFolder(defer), 'tap.jsonl');
  return {
    words: [process.execPath, CLI, 'tap', '--intercept', '--trace', path, '--', ...SERVER],
    path,
  };
}

test.each([
  ['stdio', stdioTap],
  ['Streamable HTTP', (home) => httpTap(home, legacyHandler())],
  ['HTTP+SSE', (home) => httpTap(home, legacyHandler(), '/sse')],
])('a host’s calls over %s can be passed, edited, answered and dropped', async (_, openTap) => {
  const home = scratchFolder(defer);
  const { settle, held, breakpoints } = await listenForTaps(
    home,
    defer,
    answer('name:add 9001', BUSY),
    answer('name:add 9002', resultWith('fixed'), 'response'),
    { ...hold('name:add 9003'), action: { type: 'delay', ms: 1 } },
    hold('name:add -9002 -9004'),
    hold('name:add 9004', 'response'),
  );
  const { words, path, close } = await openTap(home);
  const host = await openHost(words, { MCP_INSPECT_HOME: home });
  defer(() => host.close());
  const add = (a: number, signal?: AbortSignal) =>
    host.callTool({ name: 'add', arguments: { a, b: 0 } }, undefined, { signal }).then(
      ({ content }) => content[0].text,
      ({ message }) => message,
    );
  const decided = async (a: number, action: string, body?: object) =>
    (await Promise.all([add(a), settle(action, body)]))[0];
  /** The host gives up, after `meanwhile` and a ping that has to overtake the call. */
  const givenUp = async (a: number, meanwhile: () => Promise<unknown>) => {
    const waiting = new AbortController();
    const call = add(a, waiting.signal);
    await meanwhile();
    await host.ping();
    waiting.abort('gave up');
    await held(0);
    return call;
  };

  await host.listTools();
  expect([
    await decided(1, 'passed'),
    await decided(2, 'edited', { params: { name: 'add', arguments: { a: 20, b: 0 } } }),
    await decided(3, 'answered', resultWith('by hand')),
    await decided(9004, 'edited', resultWith('other')),
    await add(9001),
    await add(9002),
    await add(9003),
    await givenUp(4, () => settle('dropped')),
    await givenUp(9004, () => settle('dropped')),
    await givenUp(5, held),
  ]).toEqual([
    '1',
    '20',
    'by hand',
    'other',
    'MCP error -32000: Busy',
    'fixed',
    '9003',
    ...Array(3).fill(expect.stringContaining('gave up')),
  ]);
  expect(breakpoints.state.held).toEqual([]);
  await host.close();
  await close?.();

  const trace = new Trace(path, 'read');
  defer(() => trace.close());
  trace.read({});
  const calls = rowsIn(trace).filter(({ method }) => method === 'tools/call');
  expect(calls.map((row) => `${row.status}: ${marksOf(row)}`)).toEqual([
    'ok: request held, request passed',
    'ok: request held, request edited',
    'ok: request held, request answered',
    'ok: response held, response edited',
    'error: request answered',
    'ok: response answered',
    'ok: request delayed, request passed',
    'cancelled: request held, request dropped',
    'ok: response held, response dropped',
    'cancelled: request held, request withdrawn',
  ]);
  expect(faultsIn(trace)).toEqual([]);
  expect(JSON.stringify(rowLines(calls[4], [], expect.fail))).toContain('The server never got it');

  const mock = new RecordedAnswers(trace.history.rows, (position) => trace.event(position));
  const mocked = (a: number) => {
    const key = mock.keyFor('tools/call', { name: 'add', arguments: { a, b: 0 } });
    return mock.answer('tools/call', key, 0, false)?.result?.content[0].text ?? 'unknown';
  };
  expect([2, 20, 3, 9001, 9002].map(mocked)).toEqual([
    'unknown',
    '20',
    'unknown',
    'unknown',
    '9002',
  ]);

  const choices = { filter: 'name:add other', added: [], released: [] };
  const exported = join(home, 'exported.jsonl');
  writeFileSync(
    exported,
    [...(await exportTrace(trace, choices, { home, known: [] })).pieces].join(''),
  );
  expect(rowsIn(reopened(exported)).flatMap((row) => marksOf(row) ?? [])).toEqual([
    'response held, response edited',
  ]);
});

describe('with nothing set, the bytes are unchanged', () => {
  test('on stdio, also past the frame limit', async () => {
    const input = Buffer.concat([
      Buffer.from(
        `${line({ id: 1, method: 'ping' })}stray\r\n\n{ "jsonrpc":"2.0", "id":1.0,"result":{}}\r\n`,
      ),
      Buffer.from([0xff, 0xfe, 0x0a]),
      Buffer.from(`${'x'.repeat(2_200_000)}\n${line({ method: 'after' })}no line feed`),
    ]);
    const { child } = spawnCli(['tap', '--intercept', '--', ...ECHO], defer, {
      cli: join(TEST_BUILD, 'cli.js'),
    });
    child.stdin.end(input);
    expect(Buffer.from(await text(child.stdout.setEncoding('hex')), 'hex').equals(input)).toBe(
      true,
    );
  });

  test.each([
    [
      'text/event-stream',
      ': hi\r\nretry:5\r\n\r\nid:1\ndata:{"jsonrpc":"2.0",\ndata:"id":1,"result":{}}\n\ndata: cut',
    ],
    ['application/json', '\uFEFF{ "jsonrpc":"2.0", "id":1, "result":{} }\n'],
  ])('in %s', async (type, body) => {
    const { words } = await httpTap(scratchFolder(defer), (_, response) =>
      response.setHeader('content-type', type).end(body),
    );
    const response = await fetch(words[0], {
      method: 'POST',
      body: line({ id: 1, method: 'ping' }),
    });
    expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(body));
  });
});

test('numbers and ids stay exact, a batch passes, and the end of input releases what is held', async () => {
  const home = scratchFolder(defer);
  const { settle, held, breakpoints } = await listenForTaps(home, defer, hold(''));
  const { child, output, exited } = spawnCli(['tap', '--intercept', '--', ...ECHO], defer, {
    home,
  });
  const request = '{"jsonrpc":"2.0","id":1234567890123456789,"method":"m"}\n';
  const batch = `[${line({ id: 2, method: 'm' }).trim()}]\n`;
  child.stdin.write(request);
  const [{ id }] = await held();
  expect(() => breakpoints.settle(id, { action: 'edited', body: '{"id":1}' })).toThrow(
    'Leave out "id"',
  );
  await settle('edited', '{\n"params":{"n":9007199254740993,"x":1.10}}');
  expect(breakpoints.settle(id, { action: 'passed' })).toBe(false);
  await expect.poll(() => output.stdout).not.toBe('');
  child.stdin.write(line({ id: 3, method: 'm' }) + batch);
  await held();
  child.stdin.end();
  await exited;
  expect(output.stdout).toBe(
    request.replace('}', ',"params":{"n":9007199254740993,"x":1.10}}') +
      batch +
      line({ id: 3, method: 'm' }),
  );
});

test('a server that crashes is not blamed for a request that it never got', async () => {
  const home = scratchFolder(defer);
  const { held } = await listenForTaps(home, defer, hold('method:ping'));
  const reply = line({
    id: 0,
    result: {
      protocolVersion: '2025-06-18',
      capabilities: {},
      serverInfo: { name: 's', version: '1' },
    },
  });
  const script = `process.stdin.on('data', (data) => String(data).includes('crash') ? process.exit(3) : process.stdout.write(${JSON.stringify(reply)}))`;
  const tap = spawnCli(['tap', '--intercept', '--', process.execPath, '-e', script], defer, {
    home,
  });
  tap.child.stdin.write(line({ id: 0, method: 'initialize' }) + line({ id: 1, method: 'ping' }));
  await Promise.all([held(), once(tap.child.stdout, 'data')]);
  tap.child.stdin.write(line({ method: 'crash' }));
  expect(await tap.exited).toBe(3);
  await held(0);
  const trace = reopened(tap.tracePath());
  expect(marksOf(rowsIn(trace).find(({ method }) => method === 'ping'))).toBe(
    'request held, request withdrawn',
  );
  expect(faultsIn(trace).map(({ rule }) => rule.id)).not.toContain('unanswered-request');
});

test('an error rule on a list is not taken for the server’s', async () => {
  const home = scratchFolder(defer);
  await listenForTaps(home, defer, answer('method:tools/list', BUSY));
  const { words, path, close } = await httpTap(home, legacyHandler());
  const host = await openHost(words);
  await expect(host.listTools()).rejects.toThrow('Busy');
  await host.close().then(close);
  const trace = reopened(path);
  expect([trace.history.model.lists.latest.tools.diagnosis, faultsIn(trace)]).toEqual([
    undefined,
    [],
  ]);
});

test.each([
  ['stdio', async () => SERVER],
  ['modern HTTP', async () => [(await serve(modernHandler(), defer)).origin]],
])(
  'our own client over %s is answered, or times out without blaming the server',
  async (_, target) => {
    const rules = [
      answer('name:add 9001', resultWith('fixed')),
      hold('name:add 9002'),
      hold('name:add', 'response'),
    ];
    const { breakpoints, settle, held } = await listenForTaps(
      scratchFolder(defer),
      defer,
      ...rules,
    );
    const { connection, call, trace } = prepare(await target(), {}, undefined, {
      steps: [interceptStep(() => [breakpoints])],
    });
    await connection.restart();
    expect(textOf(await call('add', { a: 9001, b: 0 }))).toBe('fixed');

    const stop = new AbortController();
    const stopped = call('add', { a: 1, b: 0 }, { signal: stop.signal });
    await held();
    stop.abort();
    expect((await stopped).answer).toBeUndefined();
    await held(0);

    const stopDropped = new AbortController();
    const dropped = call('add', { a: 9002, b: 0 }, { signal: stopDropped.signal });
    await settle('dropped');
    stopDropped.abort();
    expect((await dropped).answer).toBeUndefined();

    await connection.listed();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const late = call('add', { a: 9002, b: 0 });
    defer(() => vi.useRealTimers());
    await vi.waitUntil(() => breakpoints.state.held.length);
    vi.advanceTimersByTime(DEFAULT_TIMEOUT_MS);
    vi.useRealTimers();
    const { diagnosis } = await late;
    expect(diagnosis.cause).toContain('at a breakpoint');
    expect(faultsIn(trace)).toEqual([]);
  },
);

test(
  'with --reload, a request that is held at a save goes once to the new code',
  { tags: ['extended'] },
  async () => {
    const rules = [hold('name:early'), hold('name:late', 'response')];
    const { breakpoints, held, settle } = await listenForTaps(
      scratchFolder(defer),
      defer,
      ...rules,
    );
    const saying = (word: string) =>
      source(`'tools/call': () => text('${word}'), 'tools/list': () => ({ tools: [] }),`);
    const steps = [interceptStep(() => [breakpoints])];
    const tap = await reloadingTap(saying('old'), { steps });
    await tap.initialize();
    const [early, late] = [tap.call('early'), tap.call('late')];
    await held(2);
    await tap.save(saying('new'));
    expect(await late).toBe('old');
    await settle('passed');
    expect(await early).toBe('new');
    expect(tap.seen.stderr.match(/"early"/g)).toHaveLength(1);

    const last = tap.call('early');
    await held();
    const { rows, rules: broken } = await tap.finish();
    expect(broken).toEqual([]);
    expect(await last).toBe('new');
    expect(rows.flatMap((row) => marksOf(row) ?? [])).toEqual([
      'request held, request withdrawn',
      'response held, response released',
      'request held, request passed',
      'request held, request released',
    ]);
  },
);

describe('the link between a tap and an inspector', () => {
  test('is private, works from a long path, and gives nothing for a wrong secret', async () => {
    const home = join(scratchFolder(defer), '很长的文件夹'.repeat(8));
    const { listener } = await listenForTaps(home, defer, hold(''));
    const [{ address }] = readAnnouncements(home);
    const stranger = connectSocket(address);
    stranger.write('wrong\n{"type":"tap","target":"stranger"}\n');
    expect(await text(stranger)).toBe('');
    await tapStep(home, { kind: 'demo' });
    expect(listener.targets).toEqual(['demo']);
    const folder = join(home, 'intercept');
    if (process.platform !== 'win32')
      for (const path of [folder, join(folder, readdirSync(folder)[0]), join(address, '..')])
        expect(statSync(path).mode & 0o077).toBe(0);
    listener.close();
    expect(readdirSync(folder)).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')(
    'leaves no socket of a killed inspector once another listens',
    { tags: ['extended'] },
    async () => {
      const home = join(scratchFolder(defer), 'long'.repeat(30));
      const killed = await startCli(['--port', '0'], defer, { home });
      await (await openBridge(killed, defer)).ask('findTaps', {});
      const [{ address }] = readAnnouncements(home);
      await killed.stop('SIGKILL');
      (await listenForTaps(home, defer)).listener.close();
      expect([existsSync(join(address, '..')), readdirSync(join(home, 'intercept'))]).toEqual([
        false,
        [],
      ]);
    },
  );

  test('is made to inspectors that start later, and releases what a lost one held', async () => {
    const home = scratchFolder(defer);
    const host = await openHost((await httpTap(home, legacyHandler())).words);
    defer(() => host.close());
    const first = await listenForTaps(home, defer, hold('method:ping'));
    const second = await listenForTaps(home, defer, answer('method:tools/list', BUSY));
    await expect.poll(() => host.listTools().then(String, String)).toContain('Busy');
    await expect.poll(() => first.listener.targets).toHaveLength(1);
    const ping = host.ping();
    await first.held();
    expect(second.breakpoints.state.held).toEqual([]);
    first.listener.close();
    expect([await ping, await host.ping()]).toEqual([{}, {}]);
  });

  test.for(['close', 'SIGKILL', ...(process.platform === 'win32' ? [] : ['SIGSTOP'])])(
    'never hangs the host: %s',
    { tags: ['extended'] },
    async (way) => {
      const inspector = await startCli(['--port', '0'], defer);
      const { ask, announced, socket } = await openBridge(inspector, defer);
      await ask('saveInterceptRule', { rule: hold('') });
      await ask('saveInterceptRule', { rule: answer('name:add', BUSY, 'response') });
      const { words, path } = stdioTap();
      const opening = openHost(words, { MCP_INSPECT_HOME: inspector.home });
      await expect
        .poll(() => announced.at(-1).state?.held)
        .toMatchObject([{ method: 'initialize' }]);
      defer(() => inspector.child.kill('SIGCONT'));
      if (way === 'close') socket.close();
      else inspector.child.kill(way);

      const host = await opening;
      const { content } = await host.callTool({ name: 'add', arguments: { a: 1, b: 2 } });
      expect(content[0].text).toBe('3');
      await host.close();
      expect(readFileSync(path, 'utf8')).toContain('"action":"released"');
      // What that inspector left behind does not keep a new tap from starting.
      const input = line({ id: 1, method: 'ping' });
      const next = await runCli(['tap', '--intercept', '--', ...ECHO], defer, {
        home: inspector.home,
        input,
      });
      expect(next.stdout).toBe(input);
    },
  );
});
