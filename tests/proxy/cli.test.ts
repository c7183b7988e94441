import {
  appendFileSync,
  readFileSync,
  readdirSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, spawnCli, startCli } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { serve } from '../support/http-servers';
import { projectWith, scratchFolder } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';

const WINDOWS = process.platform === 'win32';
const start = (args: string[], options = {}) => startCli(['--port', '0', ...args], defer, options);
const connected = (cli) => expect.poll(() => cli.output.stderr).toContain('Connected to');

async function refusal(args: string[], options = {}) {
  const cli = spawnCli(['--no-open', ...args], defer, options);
  expect(await cli.exited).toBe(1);
  expect(cli.output.stdout).toBe('');
  return cli.output.stderr;
}

test('stdout holds the link and nothing else', async () => {
  const cli = await start(['--demo']);
  await connected(cli);
  expect(cli.output.stdout).toMatch(/^http:\/\/localhost:\d+\/#token=[\w-]{32}\n$/);
});

test('the token is kept between starts, unless the environment fixes it', async () => {
  const first = await start([]);
  expect((await start([], { home: first.home })).token).toBe(first.token);
  expect((await start([])).token).not.toBe(first.token);
  expect((await start([], { env: { MCP_INSPECT_TOKEN: '口令 &x' } })).token).toBe('口令 &x');
});

test.skipIf(WINDOWS)('state is private to the user', async () => {
  const cli = await start(['--demo', '-e', 'API_KEY=abc-123']);
  await connected(cli);
  const modes = readdirSync(cli.home, { recursive: true }).map((name) =>
    (statSync(join(cli.home, String(name))).mode & 0o777).toString(8),
  );
  expect(modes.sort()).toEqual(['600', '600', '600', '600', '700']);
});

describe('ports', () => {
  test('a taken default gives the next one, and says so', async () => {
    const first = await startCli([], defer);
    const second = await startCli([], defer);
    expect(first.port).toBeGreaterThanOrEqual(6274);
    expect(second.port).toBeGreaterThan(first.port);
    await expect
      .poll(() => second.output.stderr)
      .toContain(`Port 6274 is taken, so this inspector uses ${second.port}`);
  });

  test('a taken --port is an error', async () => {
    const { port } = await serve(() => undefined, defer);
    expect(await refusal(['--port', String(port)])).toContain(`Port ${port} is in use`);
  });
});

test.each([
  [['--prot', '1'], 'Did you mean --port?'],
  [['--port', 'x'], 'whole number from 0 to 65535'],
  [['--host', '0.0.0.0', '--no-token'], 'MCP_INSPECT_TOKEN'],
  [['--model', 'olama/qwen3'], 'Did you mean'],
  [['--tool-style', 'prompt'], 'Add --model'],
  [['server.ts', '-e', 'KEY'], 'KEY=VALUE'],
  [['localhost:1/mcp', '--header', 'oops'], 'Name: value'],
])('%j is a usage error', async (args, message) => {
  expect(await refusal(args)).toContain(message);
});

test('a state folder that cannot be written names the way out', async () => {
  const home = join(scratchFolder(defer), 'file');
  writeFileSync(home, '');
  expect(await refusal([], { home })).toContain('Set MCP_INSPECT_HOME');
});

test('no link is printed for a server whose trace cannot be kept', async () => {
  const home = projectWith({ traces: '' }, defer);
  expect(await refusal(['--port', '0', '--demo'], { home })).toContain('Set MCP_INSPECT_HOME');
});

test('a Node that is too old is named', async () => {
  const env = { NODE_OPTIONS: '--import "data:text/javascript,delete process.getBuiltinModule"' };
  expect(await refusal([], { env })).toContain('Install Node 20.19, or 22.3 or later.');
});

test.each([
  ['ping --demo --trace file/x.jsonl', 'file'],
  ['ping --demo --cwd file/x', 'working directory'],
  ['tap server.js --cwd file/x', 'working directory'],
  ['tap file/server.js', 'server.js'],
  ['tap mcp.json --port 0', 'only printable ASCII'],
])('%s is refused in words', async (line, message) => {
  const config = {
    mcpServers: { s: { url: 'http://localhost:1/mcp', headers: { City: '北京' } } },
  };
  const cwd = projectWith({ file: '', 'mcp.json': JSON.stringify(config) }, defer);
  const { code, stderr } = await runCli(line.split(' '), defer, { cwd });
  expect(code).toBeGreaterThan(0);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a failure is explained on the terminal, without the server's control sequences", async () => {
  const cli = await start(faulty('escapes'));
  await expect.poll(() => cli.output.stderr).toMatch(/exited with code 1.*red/s);
  expect(cli.output.stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

describe.skipIf(WINDOWS)('no child outlives us', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'] as const)('after %s', async (signal) => {
    const cli = await start(faulty('wrapper'));
    await expect.poll(() => pidsIn(cli.traceText()).map(isRunning)).toEqual([true, true]);
    expect(await cli.stop(signal)).toBe(signal === 'SIGKILL' ? null : 0);
    await expect.poll(() => pidsIn(cli.traceText()).map(isRunning)).toEqual([false, false]);
  });
});

describe('--trace', () => {
  test('adds a run to an existing trace, even one that was cut off', async () => {
    const file = join(scratchFolder(defer), 'kept.jsonl');
    const first = await start([...faulty('healthy'), '--trace', file]);
    await connected(first);
    await first.stop();
    appendFileSync(file, '{"seq":99,"ti');
    const second = await start(['--trace', file, ...faulty('healthy')]);
    await connected(second);
    await second.stop();

    expect(second.output.stderr).toContain('Skipped 1 damaged line');
    const [header, ...events] = readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .filter((line) => line !== '{"seq":99,"ti')
      .map((line) => JSON.parse(line));
    expect(header).toMatchObject({ format: 'mcp-inspect-trace', version: 1 });
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    expect(events.filter(({ phase }) => phase === 'start').map(({ run }) => run)).toEqual([1, 2]);
  });

  test('takes over a lock that was never written', async () => {
    const cwd = projectWith({ 't.jsonl.lock': '' }, defer);
    utimesSync(join(cwd, 't.jsonl.lock'), 0, 0);
    await runCli(['ping', '--demo', '--trace', 't.jsonl'], defer, { cwd });
    expect(readdirSync(cwd)).toEqual(['t.jsonl']);
  });

  test.each([
    ['my notes', 'is not an mcp-inspect trace'],
    ['{"format":"mcp-inspect-trace","version":2}\n', 'Upgrade mcp-inspect'],
  ])('leaves a file that holds %j alone', async (content, message) => {
    const file = join(scratchFolder(defer), 'other.jsonl');
    writeFileSync(file, content);
    expect(await refusal(['--port', '0', '--demo', '--trace', file])).toContain(message);
    expect(readFileSync(file, 'utf8')).toBe(content);
  });
});
