import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { joinCommandLine } from '@/lib/target/command-line';
import { openBridge } from '../support/bridge';
import { cannedServer, toolWith } from '../support/canned';
import { runCli, startCli } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { CLI, scratchFolder } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';

const WINDOWS = process.platform === 'win32';
/** Whatever a server does, the program has to make do with this. */
const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=200' } };
const call = (server: string[], flags: string[] = [], options = {}) =>
  runCli(['call', 'go', ...flags, '--', ...server], defer, { ...CAPPED, ...options });

describe('a server', () => {
  test.each([
    ['killed-in-frame', WINDOWS ? 'exited' : 'was ended by SIGKILL', '{\\"cont'],
    ['no-line-end', 'The response has no line end', '\\"result\\":{}}'],
    ['endless-line', 'limit of 128 MiB', 'tools/call'],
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

  test('that stops reading its input times out, and is stopped', async () => {
    const input = JSON.stringify({ text: 'x'.repeat(5e6) });
    const { code, stderr, traceText } = await call(
      faulty('stops-reading'),
      ['--args', '-', '--timeout', '3000'],
      { input },
    );
    expect([code, stderr]).toEqual([4, expect.stringContaining('did not answer tools/call')]);
    expect(pidsIn(traceText()).map(isRunning)).toEqual([false]);
  });

  test('that floods stderr is answered, and each line is kept', async () => {
    const { stdout, traceText } = await call(faulty('floods-stderr'));
    expect([stdout, traceText().split('"noise"').length - 1]).toEqual(['done\n', 100_000]);
  });

  test('whose references double forty times is listed, called and compared', async () => {
    const next = (level: number) => ({ $ref: `#/$defs/d${level + 1}` });
    const $defs = Object.fromEntries(
      Array.from({ length: 41 }, (_, level) => [
        `d${level}`,
        level === 40
          ? { type: 'number' }
          : { allOf: [next(level), next(level)], anyOf: [next(level), next(level)] },
      ]),
    );
    const serverWith = (a: object) => {
      const outputSchema = { type: 'object', properties: { a }, $defs };
      return cannedServer(
        {
          ...toolWith({ a }, { $defs }, { outputSchema }),
          'tools/call': { content: [], structuredContent: { a: 1 } },
        },
        defer,
      );
    };
    const [before, after] = [serverWith(next(0)), serverWith({ ...next(1), default: 1 })];
    expect(await call(after, ['a=1'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('"a": 1'),
    });
    expect(
      (await runCli(['diff', joinCommandLine(before), joinCommandLine(after)], defer, CAPPED))
        .stdout,
    ).toContain('cannot be judged');
  });
});

describe('the state folder', () => {
  test.skipIf(!existsSync('/dev/full'))(
    'a full disk does not cost the result, and is said',
    async () => {
      expect(await call(faulty('healthy'), ['--trace', '/dev/full'])).toMatchObject({
        code: 0,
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

  test('one that cannot be written names the way out, and a checks file past the limit is refused', async () => {
    const home = join(scratchFolder(defer), 'file');
    writeFileSync(home, Buffer.alloc(11 << 20));
    expect(await call(faulty('stubborn'), [], { home })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Set MCP_INSPECT_HOME'),
    });
    expect((await runCli(['check', '--demo', '--checks', home], defer, CAPPED)).stderr).toContain(
      'limit of 10 MiB',
    );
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
});

test('a tab that stops reading holds no other up, is not sent all that it missed, and catches up', async () => {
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
  expect((await flood).output).toMatchObject([{ last: { status: 'ok' } }]);

  asleep.socket.resume();
  await expect.poll(() => asleep.connections()[0].spec.meta === metaFor(CHANGES)).toBe(true);
  expect(asleep.announced.length).toBeLessThan(CHANGES);
});
