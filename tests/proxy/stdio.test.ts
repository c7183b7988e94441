import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { LIST_KINDS } from '@/lib/protocol/lists';
import { ExactNumber } from '@/lib/json/exact-number';
import { connect, defer, faulty, textOf } from '../support/connect';
import { scratchFolder, sdkServer } from '../support/paths';

const LEGACY = sdkServer('legacy');
const MODERN = sdkServer('modern');
/** A short timeout is for the call under test. A start on a busy machine takes longer. */
const PATIENT_START = { startTimeoutMs: 60_000 };
const requests = (rows) =>
  rows.filter(({ kind }) => kind === 'request').map(({ method, status }) => `${method} ${status}`);

describe('protocol eras', () => {
  test('a legacy server is opened with initialize, and never probed', async () => {
    const { state, call, rows } = await connect([LEGACY]);
    expect(state.handshake).toMatchObject({
      serverName: 'legacy',
      serverVersion: '1.2.3',
      protocolVersion: '2025-11-25',
      transport: 'stdio',
    });
    expect(textOf(await call('add', { a: 1, b: 2 }))).toBe('3');
    expect(requests(rows())[0]).toBe('initialize ok');
    expect(rows().map(({ method }) => method)).not.toContain('server/discover');
  });

  test('a modern-only server is reached once it refuses initialize', async () => {
    const { state, call, rows } = await connect([MODERN]);
    expect(state.handshake).toMatchObject({ serverName: 'modern', protocolVersion: '2026-07-28' });
    expect(requests(rows()).slice(0, 2)).toEqual(['initialize error', 'server/discover ok']);
    expect(textOf(await call('add', { a: 1, b: 2 }))).toBe('3');
  });

  test.each([
    ['auto', '2025-11-25'],
    ['modern', '2026-07-28'],
    ['2026-07-28', '2026-07-28'],
    ['2025-03-26', '2025-03-26'],
  ] as const)('protocol %s gives %s on a server of both eras', async (protocol, version) => {
    const { state } = await connect([MODERN, 'both'], { protocol });
    expect(state.handshake?.protocolVersion).toBe(version);
  });

  test('asking for an era that the server lacks gives its reason', async () => {
    const { state } = await connect([MODERN], { protocol: 'legacy' });
    expect(state.status).toBe('Failed');
    expect(state.diagnosis).toMatchObject({
      cause: 'The server answered initialize with an error.',
      fix: expect.stringContaining('--protocol'),
    });
  });

  test('a handshake that the SDK would reject still connects', async () => {
    const { state } = await connect(faulty('bare-handshake'));
    expect(state).toMatchObject({
      status: 'Connected',
      handshake: { protocolVersion: '2024-11-05' },
      lists: { tools: { status: 'unasked' } },
    });
  });
});

describe('the launch', () => {
  test('the child inherits the environment, less our token and key, and none of it is recorded', async () => {
    vi.stubEnv('MCP_INSPECT_TOKEN', 'our-token');
    vi.stubEnv('MCP_INSPECT_API_KEY', 'our-key');
    vi.stubEnv('FROM_SHELL', 'yes');
    defer(() => vi.unstubAllEnvs());
    const { call, traceText } = await connect([LEGACY], {
      env: { GIVEN: 'a=b', UNASKED: 'hush-hush' },
    });
    const values = await Promise.all(
      ['FROM_SHELL', 'GIVEN', 'MCP_INSPECT_TOKEN', 'MCP_INSPECT_API_KEY'].map((name) =>
        call('variable', { name }),
      ),
    );
    expect(values.map(textOf)).toEqual(['yes', 'a=b', 'unset', 'unset']);
    expect(traceText()).not.toContain('hush-hush');

    const clean = await connect([LEGACY], { cleanEnv: true, env: { GIVEN: 'kept' } });
    const cleanValues = await Promise.all(
      ['FROM_SHELL', 'GIVEN', 'PATH'].map((name) => clean.call('variable', { name })),
    );
    expect(cleanValues.map(textOf)).toEqual(['unset', 'kept', process.env.PATH]);
  });

  test('arguments and the directory arrive as given, with secrets masked in the trace', async () => {
    const cwd = join(scratchFolder(defer), '我的 dir');
    mkdirSync(cwd);
    const args = ['a b', 'E:\\lab', '$HOME', '"', '--api-key', 'k-123'];
    const { call, events } = await connect([LEGACY, ...args], { cwd });
    expect(JSON.parse(textOf(await call('place')))).toEqual([cwd, ...args]);
    expect(events()[0].target).toMatch(/--api-key \*\*\*$/);
  });

  test.each(['ts', 'mts', 'js', 'mjs', 'cjs'])(
    'runs a .%s file outside any project',
    async (extension) => {
      const file = join(scratchFolder(defer), `server.${extension}`);
      const typed = extension.endsWith('ts') ? 'enum Kind { A }' : '';
      writeFileSync(
        file,
        `${typed}\nimport(${JSON.stringify(new URL('../servers/by-hand.js', import.meta.url))}).then(({ serve }) => serve());`,
      );
      expect((await connect([file])).state.status).toBe('Connected');
    },
  );
});

describe('lists', () => {
  test('follows every page of each declared list', async () => {
    const { connection, listed } = await connect(faulty('pages'));
    await listed();
    expect(
      Object.values(connection.state.lists).map(({ count, pages }) => [count, pages.length]),
    ).toEqual(LIST_KINDS.map((kind) => (kind === 'skills' ? [0, 0] : [3, 2])));
  });

  test('stops at a cursor that comes twice', async () => {
    const { connection, listed } = await connect(faulty('same-cursor'));
    await listed();
    expect(connection.state.lists.tools.diagnosis?.cause).toContain('same cursor twice');
  });

  test('a server that reports a change at each listing is not asked without pause', async () => {
    const { rows } = await connect(faulty('always-changing'));
    const listings = () => rows().filter(({ method }) => method === 'tools/list');
    await expect.poll(() => listings().length).toBeGreaterThan(6);
    expect(listings()[6].time - listings()[5].time).toBeGreaterThan(500);
  });

  test('refreshes on a change notice', async () => {
    const { connection, call, listed } = await connect([LEGACY]);
    await listed();
    const before = connection.state.lists.tools.count;
    await call('grow');
    await expect.poll(() => connection.state.lists.tools.count).toBe(before + 1);
  });
});

describe('the record', () => {
  test('keeps a stray stdout line, and stays connected', async () => {
    const { state, rows } = await connect(faulty('booting'));
    expect(state.status).toBe('Connected');
    expect(rows()).toContainEqual(
      expect.objectContaining({ kind: 'stdout', name: 'booting', status: 'problem' }),
    );
  });

  test('keeps bytes that are not UTF-8', async () => {
    const { events } = await connect(faulty('not-utf8'));
    await expect
      .poll(events)
      .toContainEqual(expect.objectContaining({ kind: 'stderr', rawBase64: 'xOO6ww==' }));
  });

  test('pairs each side with its own response when both use one id', async () => {
    const { call, rows } = await connect(faulty('same-id'));
    await call('go');
    const [ours, theirs] = rows().filter(
      ({ method }) => method === 'tools/call' || method === 'ping',
    );
    expect(ours).toMatchObject({ from: 'client', method: 'tools/call', status: 'tool error' });
    expect(theirs).toMatchObject({ from: 'server', method: 'ping', status: 'ok', id: ours.id });
  });

  test('keeps the digits of numbers that we send and of ids that we answer', async () => {
    const { call, rows, traceText } = await connect(faulty('huge-id'));
    expect(textOf(await call('go', { n: new ExactNumber('9007199254740993') }))).toContain(
      '"n":9007199254740993',
    );
    await expect
      .poll(rows)
      .toContainEqual(expect.objectContaining({ id: '9007199254740993', status: 'ok' }));
    expect(traceText()).toContain('\\"id\\":9007199254740993,\\"result\\":{}');
  });

  test('keeps a response with an unknown id, and a second response', async () => {
    const { call, rows } = await connect(faulty('odd-ids'));
    expect(textOf(await call('go'))).toBe('done');
    await expect
      .poll(() => rows().filter(({ kind, status }) => kind === 'response' && status === 'problem'))
      .toHaveLength(2);
  });

  test.each([
    ['null-result', 'problem'],
    ['retypes-id', 'problem'],
    ['null-id', 'error'],
  ])('settles a call at once on %s', async (mode, status) => {
    const { call, rows, listed } = await connect(faulty(mode));
    await listed();
    expect((await call('go')).answer).toBeDefined();
    expect(rows().at(-1)).toMatchObject({ method: 'tools/call', status });
  });

  test.each([
    ['glued', 'Stray output on stdout corrupted the response', 'working...'],
    ['writes-nan', 'cannot be read as JSON', 'NaN'],
    ['too-deep', 'cannot be read as JSON', 'limit of 512 levels'],
  ])('explains a response that is %s', async (mode, cause, evidence) => {
    const { call, connection } = await connect(faulty(mode));
    const { diagnosis } = await call('go');
    expect(diagnosis?.cause).toContain(cause);
    expect(diagnosis?.evidence.join('\n')).toContain(evidence);
    expect(connection.state.status).toBe('Connected');
  });

  test('an outputSchema whose pattern backtracks without end does not hang the proxy', async () => {
    const { call, rows, listed } = await connect(faulty('endless-pattern'));
    await listed();
    await call('go');
    expect(rows().at(-1)).toMatchObject({ method: 'tools/call', status: 'ok' });
  });

  test('a malformed request from the server is still answered', async () => {
    const { call, rows } = await connect(faulty('odd-requests'));
    void call('go');
    await expect
      .poll(() => requests(rows()).filter((row) => row.startsWith('roots/list')))
      .toEqual(Array(3).fill('roots/list problem'));
  });

  test('a subscription that the server tears down is dropped', async () => {
    const { connection } = await connect(faulty('ends-listening'), { protocol: 'modern' });
    await connection.subscriptions.subscribe('n://a');
    await expect.poll(() => connection.state.subscriptions).toEqual([]);
  });

  test.each(['endless-line', 'nul-line'])(
    '%s is refused at the frame limit',
    { tags: 'extended' },
    async (mode) => {
      const { call } = await connect(faulty(mode));
      expect((await call('go')).diagnosis?.cause).toContain('frame limit of 128 MiB');
    },
  );
});

describe('waiting', () => {
  test('a cancelled call is marked, and the server is told', async () => {
    const { call, rows } = await connect([LEGACY]);
    const cancellation = new AbortController();
    const waiting = call('wait', {}, { signal: cancellation.signal });
    cancellation.abort();
    expect(await waiting).toEqual({});
    expect(rows().filter(({ method }) => /call|cancelled/.test(method))).toMatchObject([
      { status: 'cancelled' },
      { method: 'notifications/cancelled' },
    ]);
  });

  test('a call times out, and says how to wait longer', async () => {
    const { call, rows } = await connect(faulty('never-answers'), {
      ...PATIENT_START,
      timeoutMs: 300,
    });
    expect((await call('go')).diagnosis).toMatchObject({
      cause: 'The server did not answer tools/call within 300 ms.',
      fix: expect.stringContaining('--timeout'),
    });
    expect(requests(rows())).toContain('tools/call timeout');
  });

  test(
    "the user's time to answer does not count toward the timeout",
    { tags: 'extended' },
    async () => {
      const { call, connection } = await connect([sdkServer('interactive-legacy')], {
        ...PATIENT_START,
        timeoutMs: 2000,
      });
      const waiting = call('ask_form');
      await expect.poll(() => connection.state.questions).toHaveLength(1);
      await delay(2500);
      connection.questions.answer(connection.state.questions[0].id, { action: 'decline' });
      expect(textOf(await waiting)).toContain('decline');
    },
  );

  test('a server that wants input for ever is given up on', async () => {
    const { connection } = await connect(faulty('asks-for-ever'), { protocol: 'modern' });
    expect((await connection.call('tools/call', { name: 'go' })).diagnosis?.cause).toContain(
      'after 50 rounds',
    );
  });

  test("a task's result does not wait for its status", async () => {
    const { connection } = await connect(faulty('hangs-on-status'));
    expect(textOf(await connection.call('tools/call', { name: 'go' }))).toBe('done');
  });

  test('progress keeps a call alive past the timeout', { tags: 'extended' }, async () => {
    const { call } = await connect(faulty('slow-with-progress'), {
      ...PATIENT_START,
      timeoutMs: 3000,
    });
    expect(textOf(await call('go'))).toBe('done');
  });
});
