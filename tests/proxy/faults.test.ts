import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pruneAutomaticTraces } from '@/proxy/store/automatic-traces';
import { joinCommandLine } from '@/lib/target/command-line';
import { openBridge } from '../support/bridge';
import { cannedServer, doublingDefinitions, toolWith } from '../support/canned';
import { runCli, startCli } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { CLI, projectWith, ROOT, scratchFolder } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';

const WINDOWS = process.platform === 'win32';
const NOBODY = 65_534;
/** Whatever a server does, the program has to make do with this. */
const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=200' } };
const call = (server: string[], flags: string[] = [], options = {}) =>
  runCli(['call', 'go', ...flags, '--', ...server], defer, { ...CAPPED, ...options });

const filesIn = (folder: string) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

describe('a server', () => {
  test.each([
    ['killed-in-frame', WINDOWS ? 'exited' : 'was ended by SIGKILL', '{\\"cont'],
    ['no-line-end', 'The response does not end with a line feed', '\\"result\\":{}}'],
    ['too-deep', 'limit of 512 levels', '[[[['],
  ])(
    'that is %s gets a clear message, loses nothing, and leaves no process',
    async (mode, message, recorded) => {
      const { code, stderr, traceText } = await call(faulty(mode));
      expect([code, stderr]).toEqual([4, expect.stringContaining(message)]);
      expect([traceText().includes(recorded), isRunning(pidsIn(traceText())[0])]).toEqual([
        true,
        false,
      ]);
    },
  );

  test('that stops reading its input times out, and is stopped', { tags: 'extended' }, async () => {
    const input = JSON.stringify({ text: 'x'.repeat(5e6) });
    // Only a config can give the start more time than the calls.
    const [file, mode] = faulty('stops-reading');
    const entry = { file, args: [mode], timeoutMs: 3000, startTimeoutMs: 60_000 };
    const cwd = projectWith({ 'mcp.json': JSON.stringify({ mcpServers: { entry } }) }, defer);
    const words = ['call', 'mcp.json', 'go', '--args', '-'];
    const { code, stderr, traceText } = await runCli(words, defer, { ...CAPPED, cwd, input });
    expect([code, stderr]).toEqual([4, expect.stringContaining('did not answer tools/call')]);
    expect(pidsIn(traceText()).map(isRunning)).toEqual([false]);
  });

  test('that floods stderr is answered, and each line is kept', { tags: 'extended' }, async () => {
    const { stdout, traceText } = await call(faulty('floods-stderr'));
    expect([stdout, traceText().split('"noise"').length - 1]).toEqual(['done\n', 100_000]);
    expect(pidsIn(traceText()).map(isRunning)).toEqual([false]);
  });

  test.each([
    [
      'references double forty times',
      { $ref: '#/$defs/d0' },
      { $ref: '#/$defs/d1' },
      1,
      'cannot be judged',
    ],
    [
      'pattern backtracks without end',
      { type: 'string' },
      { type: 'string', pattern: '^(a+)+$' },
      `${'a'.repeat(60)}!`,
      '^(a+)+$',
    ],
  ])(
    'whose %s is called, checked and compared',
    { tags: 'extended' },
    async (_, was, is, value, change) => {
      const serverWith = (a: object) => {
        const $defs = doublingDefinitions();
        const outputSchema = { type: 'object', properties: { a }, $defs };
        return cannedServer(
          {
            ...toolWith({ a }, { $defs }, { outputSchema }),
            'tools/call': { content: [], structuredContent: { a: value } },
          },
          defer,
        );
      };
      const [before, after] = [serverWith(was), serverWith({ ...is, default: value })];
      const checks = [
        { name: 'goes', method: 'tools/call', params: { name: 'go', arguments: { a: value } } },
      ];
      const cwd = projectWith(
        { 'mcp-inspect.checks.json': JSON.stringify({ version: 1, checks }) },
        defer,
      );
      const [called, checked, compared] = await Promise.all([
        call(after, [`a=${value}`]),
        runCli(['check', '--protocol', 'legacy', '--', ...after], defer, { ...CAPPED, cwd }),
        runCli(['diff', joinCommandLine(before), joinCommandLine(after)], defer, CAPPED),
      ]);
      expect([called.code, JSON.parse(called.stdout)]).toEqual([0, { a: value }]);
      expect([checked.code, checked.stdout]).toEqual([
        0,
        expect.stringMatching(/pass +goes.*checking took too long/s),
      ]);
      expect([compared.code, compared.stdout]).toEqual([6, expect.stringContaining(change)]);
    },
  );
});

describe('the state folder', () => {
  test.skipIf(!existsSync('/dev/full'))(
    'a full disk does not cost the result, but a named trace that is lost fails the command',
    async () => {
      expect(await call(faulty('healthy'), ['--trace', '/dev/full'])).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('tools/call'),
        stderr: expect.stringMatching(/cannot be written.*ENOSPC/),
      });
    },
  );

  test.skipIf(!existsSync('/dev/full'))('output that is lost on a full disk is an error', () => {
    const env = { ...process.env, MCP_INSPECT_HOME: scratchFolder(defer) };
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', '"$0" "$1" list --demo >/dev/full', process.execPath, CLI],
      { env, encoding: 'utf8' },
    );
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining('The output could not be written'),
    ]);
  });

  test.skipIf(WINDOWS)('a disk that fills up during a save leaves the file as it was', async () => {
    const home = scratchFolder(defer);
    // A write that passes this limit is cut short without an error, as one on a full disk is.
    const launcher = ['sh', '-c', 'ulimit -f 8 && exec "$@"', 'sh'];
    const { ask } = await openBridge(
      await startCli(['--port', '0'], defer, { home, cwd: home, launcher }),
      defer,
    );
    const save = (name: string) =>
      Promise.all([
        ask('saveServer', { name, spec: { target: { kind: 'demo' } } }),
        ask('editCheck', { check: JSON.stringify({ name, method: 'ping' }) }),
      ]);
    expect(await save('kept')).toMatchObject(Array(2).fill({ type: 'reply' }));
    const before = filesIn(home);
    expect(await save('x'.repeat(20_000))).toMatchObject(
      Array(2).fill({ message: expect.stringMatching(/^Cannot write to .*EFBIG/) }),
    );
    expect(filesIn(home)).toEqual(before);
  });

  test('a file in its place names the way out', async () => {
    const home = join(projectWith({ file: '' }, defer), 'file');
    expect(await call(faulty('stubborn'), [], { home })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Set MCP_INSPECT_HOME'),
    });
  });

  test('one that is read-only is read, names the way out of each write, and leaves no process', async ({
    skip,
  }) => {
    // Permissions do not bind root, and another user may not be able to reach this clone.
    const uid = process.getuid?.() === 0 ? NOBODY : undefined;
    skip(
      WINDOWS || spawnSync(process.execPath, ['--version'], { uid }).status !== 0,
      'This test needs a user whom permissions bind, and who can run Node.',
    );
    const cwd = projectWith(
      {
        'package.json': '{"type":"module"}',
        'home/token': 'kept',
        'home/servers.json': '{"mcpServers":{"a":{"url":"http://localhost:1/"}}}',
      },
      defer,
    );
    for (const part of ['dist', 'out'])
      cpSync(join(ROOT, part), join(cwd, part), { recursive: true });
    spawnSync('chmod', ['-R', 'a+rX', cwd]);
    const home = join(cwd, 'home');
    chmodSync(home, 0o555);
    defer(() => chmodSync(home, 0o755));
    const options = { cwd, home, uid, cli: join(cwd, 'dist', 'cli.js') };
    const wayOut = expect.stringMatching(/Cannot write to .*EACCES.*Set MCP_INSPECT_HOME/);
    const before = filesIn(home);

    const server = [process.execPath, '-e', 'setInterval(() => {}, 1000)', home];
    expect(await call(server, [], options)).toMatchObject({ code: 1, stderr: wayOut });
    expect(
      spawnSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).stdout.includes(home),
    ).toBe(false);

    const { ask } = await openBridge(await startCli(['--port', '0'], defer, options), defer);
    const spec = { target: { kind: 'demo' } };
    expect((await ask('savedServers')).output).toMatchObject([{ name: 'a' }]);
    expect((await ask('saveServer', { name: 'b', spec })).message).toEqual(wayOut);
    expect((await ask('open', { spec })).message).toEqual(wayOut);
    expect(filesIn(home)).toEqual(before);
  });

  test("two inspectors share it: each keeps the other's servers, and sees its trace as live", async () => {
    const first = await startCli(['--port', '0', '--demo'], defer);
    const second = await startCli(['--port', '0'], defer, { home: first.home });
    const pages = await Promise.all([first, second].map((cli) => openBridge(cli, defer)));
    for (const [index, { ask }] of pages.entries())
      await ask('saveServer', { name: `s${index}`, spec: { target: { kind: 'demo' } } });
    expect((await pages[0].ask('savedServers')).output.map(({ name }) => name)).toEqual([
      's0',
      's1',
    ]);
    const [{ name, isLive }] = (await pages[1].ask('traces')).output;
    expect([isLive, (await pages[1].ask('deleteTrace', { name })).message]).toEqual([
      true,
      expect.stringContaining('still being recorded'),
    ]);
  });

  test("a closed server's trace is no longer live, and can be pruned while its inspector runs", async () => {
    const first = await startCli(['--port', '0', '--demo'], defer);
    const second = await startCli(['--port', '0'], defer, { home: first.home });
    const [own, other] = await Promise.all([first, second].map((cli) => openBridge(cli, defer)));
    await expect.poll(() => own.connections()?.[0]?.status).toBe('Connected');
    await pruneAutomaticTraces(first.home, 0);
    await own.ask('close', { connection: own.connections()[0].id });

    for (const page of [own, other]) {
      const { output: traces } = await page.ask('traces');
      expect(traces).toMatchObject([{ isLive: false }]);
      await page.ask('openTrace', { name: traces[0].name });
      await expect.poll(() => page.connections()[0]?.recording.phase).toBe('ended');
    }
    await pruneAutomaticTraces(first.home, 0);
    expect(readdirSync(join(first.home, 'traces'))).toEqual([]);
  });
});

test(
  'a tab that stops reading holds no other up, is not sent all that it missed, and catches up',
  { tags: 'extended' },
  async () => {
    const cli = await startCli(['--port', '0', '--no-watch', ...faulty('floods')], defer);
    const [awake, asleep] = [await openBridge(cli, defer), await openBridge(cli, defer)];
    await expect.poll(() => awake.connections()?.[0].status).toBe('Connected');
    const [{ id: connection }] = awake.connections();
    asleep.socket.pause();

    const flood = awake.ask('call', {
      connection,
      subject: 's',
      method: 'tools/call',
      params: '{"name":"go","arguments":{"count":20000}}',
    });
    const CHANGES = 150;
    // Each change is announced with the whole state, which this makes large enough to fill a socket.
    const metaFor = (change: number) => JSON.stringify({ change, filler: 'x'.repeat(300_000) });
    for (let change = 1; change <= CHANGES; change++)
      await awake.ask('configure', { connection, settings: { meta: metaFor(change) } });
    expect((await flood).output.calls).toMatchObject([{ last: { status: 'ok' } }]);

    asleep.socket.resume();
    await expect.poll(() => asleep.connections()[0].spec.meta === metaFor(CHANGES)).toBe(true);
    expect(asleep.announced.length).toBeLessThan(CHANGES);
  },
);
