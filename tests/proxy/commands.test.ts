import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { joinCommandLine } from '@/lib/target/command-line';
import { MACHINE, protectedServer } from '../support/authorization-server';
import { cannedServer, toolWith } from '../support/canned';
import { runCli, spawnCli } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { legacyHandler, modernHandler, serve, unusedPort } from '../support/http-servers';
import { projectWith, scratchFolder, testServer } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';
import { hasPython, NO_PYTHON } from '../support/python';

const run = (line: string, server: string[] = [], options = {}) =>
  runCli([...line.split(' '), ...(server.length > 0 ? ['--', ...server] : [])], defer, options);
const canned = (results) => cannedServer(results, defer);
const text = (said: string) => ({ content: [{ type: 'text', text: said }] });

describe('list', () => {
  test('--json merges the pages, of one list or of all four', async () => {
    const all = JSON.parse((await run('list --json', faulty('pages'))).stdout);
    expect(Object.entries(all).map(([key, items]) => [key, items.length])).toEqual(
      ['tools', 'resources', 'resourceTemplates', 'prompts'].map((key) => [key, 3]),
    );
    expect(JSON.parse((await run('list tools --json', faulty('pages'))).stdout)).toEqual({
      tools: all.tools,
    });
  });

  test("is aligned with Chinese text, and passes on none of a server's escapes", async () => {
    const inputSchema = { type: 'object', properties: { 城市: {}, n: {} }, required: ['城市'] };
    const tools = [
      { name: '查天气', description: '\x1b]0;x\x07查询\n更多', inputSchema },
      { name: 'add', description: 'Adds.\x9b2J', inputSchema: { type: 'object' } },
    ];
    const server = canned({ 'tools/list': { tools } });
    expect((await run('list tools', server)).stdout).toBe(
      'Tools (2)\n  查天气  城市, n?  <U+001B>]0;x<U+0007>查询\n  add               Adds.<U+009B>2J\n',
    );
    const { stdout } = await run('list tools --json', server);
    expect([JSON.parse(stdout), /[^\P{Cc}\n]/u.test(stdout)]).toEqual([{ tools }, false]);
  });

  test("takes a host's config, and a trace, which it leaves as it is", async () => {
    const [command, ...args] = [process.execPath, ...faulty('pages')];
    const cwd = projectWith(
      { 'mcp.json': JSON.stringify({ servers: { a: { command, args }, b: {} } }) },
      defer,
    );
    const live = await run('list mcp.json --server a --json --trace t.jsonl', [], { cwd });
    const recorded = readFileSync(join(cwd, 't.jsonl'), 'utf8');
    expect(JSON.parse(live.stdout).tools).toHaveLength(3);
    expect((await run('list t.jsonl --json', [], { cwd })).stdout).toBe(live.stdout);
    expect(readFileSync(join(cwd, 't.jsonl'), 'utf8')).toBe(recorded);
  });

  test('loads no code of the page or of other commands', async () => {
    const folder = scratchFolder(defer);
    const { child } = await run('list', faulty('healthy'), { env: { NODE_V8_COVERAGE: folder } });
    const coverage = readdirSync(folder).find((name) => name.includes(`-${child.pid}-`));
    const loaded = JSON.parse(readFileSync(join(folder, coverage), 'utf8'))
      .result.filter(({ url }) => url.includes('/dist/'))
      .map(({ url }) => readFileSync(new URL(url), 'utf8').replaceAll('\\\n', ''))
      .join('');
    const markers = [
      'There is no list',
      'Sec-WebSocket',
      'testsuites',
      'No changes.',
      'not of the form',
      'tool_is_error',
    ];
    expect(markers.filter((marker) => loaded.includes(marker))).toEqual(['There is no list']);
  });
});

describe('call', () => {
  const typed = () => canned(toolWith({ zip: { type: 'string' }, a: { type: 'number' } }));

  test('types each value by the schema, over JSON from standard input', async () => {
    const { stdout, code } = await run('call go zip=10001 a=9007199254740993 --args -', typed(), {
      input: '\uFEFF{"b":1.0,"a":0}\r\n',
    });
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining('"arguments":{"b":1.0,"a":9007199254740993,"zip":"10001"}'),
    ]);
  });

  test('sends nothing if a value is not of its type', async () => {
    const { code, stdout, stderr, traceText } = await run('call go a=x', typed());
    expect([code, stdout, stderr]).toEqual([
      1,
      '',
      expect.stringContaining('error: a must be of type number'),
    ]);
    expect(traceText()).toContain('tools/list');
    expect(traceText()).not.toContain('tools/call');
  });

  test('with --json, stdout is the result with its digits, and all else is on stderr', async () => {
    const result =
      '{"content":[],"structuredContent":{"id":9007199254740993,"price":1.50},"extra":1}';
    expect(
      (await run('call go --json', canned({ 'tools/call': result }))).stdout.replace(/\s/g, ''),
    ).toBe(result);
    const { stdout, stderr } = await run('call go --json', faulty('booting'));
    expect(JSON.parse(stdout).content).toHaveLength(1);
    expect(stderr).toMatch(/stderr \| pid \d+.*stray-stdout/s);
  });

  test('50 MB go whole into a pipe that is read late', { tags: 'extended' }, async () => {
    const result = text('中x'.repeat(12_500_000));
    const cli = spawnCli(
      ['call', 'go', '--json', '--', ...canned({ 'tools/call': result })],
      defer,
    );
    cli.child.stdout.pause();
    await expect
      .poll(() => cli.traceText().includes('"phase":"end"'), { interval: 300 })
      .toBe(true);
    cli.child.stdout.resume();
    expect(await cli.exited).toBe(0);
    expect(JSON.parse(cli.output.stdout).content[0].text === result.content[0].text).toBe(true);
  });

  test('a reader that leaves early is no failure', async () => {
    const cli = spawnCli(
      ['call', 'go', '--', ...canned({ 'tools/call': text('x'.repeat(1e6)) })],
      defer,
    );
    cli.child.stdout.destroy();
    expect(await cli.exited).toBe(0);
  });

  test.skipIf(process.platform === 'win32')(
    'shows progress, and Ctrl+C leaves no process',
    async () => {
      const cli = spawnCli(['call', 'go', '--', ...faulty('slow-with-progress')], defer);
      await expect.poll(() => cli.output.stderr).toContain('Progress: 1 of 5');
      expect(await cli.stop('SIGINT')).toBe(130);
      expect(cli.output.stderr).toMatch(/of 5\n$/);
      expect(pidsIn(cli.traceText()).map(isRunning)).toEqual([false]);
    },
  );

  test.each(['legacy', 'modern'])(
    'declines a question of a %s server, says so, and follows its task',
    async (era) => {
      const cli = spawnCli(['call', testServer(`interactive-${era}.ts`), 'task'], defer);
      expect([await cli.exited, cli.output.stdout]).toEqual([0, 'got {"action":"decline"}\n']);
      expect(cli.output.stderr).toContain(
        `Declined the server's elicitation/create, "确认退款？": there is no terminal`,
      );
    },
  );

  test('reaches a Python file', async ({ skip }) => {
    skip(!hasPython, NO_PYTHON);
    expect((await runCli(['list', testServer('weather.py'), 'tools'], defer)).stdout).toMatch(
      /^Tools \([1-9]/,
    );
  });
});

test('read, prompt, ping and send, over each HTTP transport', { tags: 'extended' }, async () => {
  const { origin } = await serve(legacyHandler(), defer);
  const modern = await serve(modernHandler(), defer);
  const outputs = await Promise.all([
    run(`read ${origin}/mcp test://user/7`),
    run(`prompt ${origin}/sse review code=1`),
    run(`ping ${modern.origin}`),
    run(`send ${origin}/mcp resources/read {"uri":"test://greeting"}`),
  ]);
  expect(outputs.map(({ stdout }) => stdout)).toEqual([
    'User 7\n',
    '[user]\nReview 1\n',
    expect.stringMatching(
      /^modern answered server\/discover in .*, over http, in 2026-07-28, which has no ping/,
    ),
    expect.stringContaining('"text": "Hello there"'),
  ]);
});

test.each([
  [1, 'call', () => faulty('healthy'), 'TOOL is missing'],
  [1, 'list tols', () => faulty('healthy'), 'Did you mean tools?'],
  [1, 'ping --jsno', () => faulty('healthy'), 'Did you mean --json?'],
  [1, 'ping node server.js --json', () => [], 'goes last, after --'],
  [1, 'call go tests/servers/faulty.js', () => [], 'The server comes first'],
  [1, 'send tool/list', () => faulty('healthy'), 'Did you mean tools/list?'],
  [1, 'read a', () => faulty('pages'), 'Its URI is n://a'],
  [1, 'call go --args {a:1}', () => faulty('healthy'), 'removed the quotes'],
  [1, 'send no/such', () => faulty('healthy'), 'Method not found (code -32601)'],
  [1, 'list', () => faulty('same-cursor'), 'same cursor twice'],
  [4, 'ping', () => ['no-such-program'], 'no-such-program'],
  [4, 'list', () => faulty('dies-at-start'), 'exited with code 3'],
  [4, 'call go', () => faulty('dies-in-call'), 'no key'],
  [4, 'call go --timeout 3000', () => faulty('never-answers'), 'did not answer'],
  [5, 'call og', () => faulty('healthy'), 'Did you mean go?'],
  [5, 'call go', () => faulty('same-id'), 'isError'],
])('exit code %i: %s', async (expected, line, server, message) => {
  const { code, stderr } = await run(line, server());
  expect([code, stderr]).toEqual([expected, expect.stringContaining(message)]);
});

test('exit code 4: a closed port', async () => {
  expect((await run(`ping localhost:${await unusedPort()}/mcp`)).code).toBe(4);
});

describe('authorization', () => {
  test('a command exits with 3 until login, and then uses its token', async () => {
    const { url, authorizationRequests } = await protectedServer(defer);
    const home = scratchFolder(defer);
    expect(await run(`list ${url}`, [], { home })).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(`npx mcp-inspect login ${url}`),
    });
    expect(authorizationRequests).toEqual([]);

    const login = spawnCli(['login', url, '--no-open', '--port', '0'], defer, { home });
    await once(login.child.stdout, 'data');
    const back = (await fetch(login.output.stdout.trim())).headers.get('link');
    expect((await fetch(back.replace('state=', 'state=x'))).status).toBe(400);
    expect(await (await fetch(back)).text()).toContain('You are signed in');
    expect(await login.exited).toBe(0);
    expect((await run(`call ${url} add a=1 b=2`, [], { home })).stdout).toBe('3\n');
  });

  test("client credentials need no login, and a refused header of the user's is 3 too", async () => {
    const { url } = await protectedServer(defer);
    const client = `--grant client_credentials --client-id ${MACHINE.clientId} --client-secret ${MACHINE.clientSecret}`;
    expect((await run(`call ${url} add a=1 b=2 ${client}`)).stdout).toBe('3\n');
    expect((await run(`check ${url} --header Authorization:mine`)).code).toBe(3);
  });

  test('login says so if the server needs none', async () => {
    const { origin } = await serve(legacyHandler(), defer);
    expect(await run(`login ${origin}/mcp --no-open --port 0`)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^.*does not ask for a sign-in.*\n$/),
    });
  });
});

describe('diff', () => {
  test('tells breaking from safe, between a trace and a server', { tags: 'extended' }, async () => {
    const cwd = scratchFolder(defer);
    const diff = (results, ...more) =>
      runCli(['diff', 'old.jsonl', joinCommandLine(canned(results)), ...more], defer, { cwd });
    await run('list --trace old.jsonl', canned(toolWith({})), { cwd });

    expect(await diff(toolWith({}))).toMatchObject({ code: 0, stdout: 'No changes.\n' });
    expect(await diff(toolWith({ a: {} }))).toMatchObject({
      code: 0,
      stdout: 'safe  tool go  argument a is new, and optional\n\n0 breaking changes, 1 safe.\n',
    });
    const { code, stdout } = await diff({ 'tools/list': { tools: [] } }, '--json');
    expect([code, JSON.parse(stdout)]).toEqual([
      6,
      {
        breaking: true,
        notCompared: [],
        changes: [{ kind: 'tool', name: 'go', breaking: true, message: 'removed' }],
      },
    ]);
  });

  test(
    'does not take a list that a trace lacks for an empty one',
    { tags: 'extended' },
    async () => {
      const cwd = scratchFolder(defer);
      await run('list tools --trace some.jsonl', faulty('pages'), { cwd });
      await run('list --trace all.jsonl', faulty('pages'), { cwd });
      expect(await run('diff all.jsonl some.jsonl', [], { cwd })).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('no complete response to resources/list'),
      });
      await run('list --trace failed.jsonl', faulty('same-cursor'), { cwd });
      expect((await run('diff failed.jsonl all.jsonl', [], { cwd })).code).toBe(1);
      expect(await run('diff all.jsonl gone.jsonl', [], { cwd })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Cannot read'),
      });
      expect(await run('diff all.jsonl gone.js', [], { cwd })).toMatchObject({
        code: 4,
        stderr: expect.stringContaining('second server'),
      });
    },
  );
});
