import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cannedServer } from '../support/canned';
import { runCli, spawnCli, startService } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { HOSTS } from '../support/hosts';
import { modernHandler, serve } from '../support/http-servers';
import { CLI, projectWith, ROOT, scratchFolder, sdkServer } from '../support/paths';

const frame = (from: string, message: object) => ({
  from,
  kind: 'frame',
  raw: JSON.stringify({ jsonrpc: '2.0', ...message }),
});
const lineOf = (body: object, seq: number) =>
  `${JSON.stringify({ seq, time: seq, run: 1, ...body })}\n`;
const call = (id: number, name: string, args: object, said: string) => [
  frame('client', {
    id,
    method: 'tools/call',
    params: { name, arguments: args, _meta: { progressToken: id } },
  }),
  frame('server', { id, result: { content: [{ type: 'text', text: said }] } }),
];

function traceOf(...bodies: object[]) {
  const path = join(scratchFolder(defer), 't.jsonl');
  const start = { from: 'inspector', kind: 'lifecycle', phase: 'start', target: 's' };
  writeFileSync(
    path,
    `{"format":"mcp-inspect-trace","version":1}\n${[start, ...bodies].map((body, index) => lineOf(body, index + 1)).join('')}`,
  );
  return path;
}

describe('log', () => {
  test("prints the rows that match, or their events, with none of a server's escapes", async () => {
    const path = traceOf(...call(1, 'add', {}, '3'), {
      from: 'server',
      kind: 'stderr',
      raw: '\x1b[2J出错\x9b',
    });
    const log = async (...flags: string[]) => (await runCli(['log', path, ...flags], defer)).stdout;
    expect((await log()).split('\n').map((line) => line.slice(13).replace(/ +/g, ' '))).toEqual([
      '-- Started s',
      '→ 1 tools/call ok 74 B 1 ms add',
      ` warning (the client's): The client sent "tools/call" too early. [early-request]`,
      expect.stringMatching(/^ Fix: Before sending requests/),
      '← stderr | 出错',
      '',
    ]);
    expect(
      (await log('--json', '--filter', 'method:tools/call'))
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).seq),
    ).toEqual([2, 3]);
    expect(await runCli(['log', path, '--filter', 'methd:x'], defer)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Did you mean method:'),
    });
  });

  test('names the problems of a row', async () => {
    const { stdout } = await runCli(
      ['log', traceOf({ from: 'server', kind: 'stdout', raw: 'hi' })],
      defer,
    );
    expect(stdout).toMatch(/stdout \| hi\n +error: .*"hi".*\[stray-stdout\]/);
  });

  test('reads a trace as people save it, and names a file that is none', async () => {
    const clean = readFileSync(join(ROOT, 'tests/formats/trace-v1.jsonl'), 'utf8');
    const cwd = projectWith(
      {
        'a.jsonl': clean,
        'b.jsonl': `\uFEFF\r\n${clean.trim().replaceAll('\n', '\r\n\r\n')}`,
        'c.jsonl': '',
        'd.jsonl/x': '',
      },
      defer,
    );
    const [a, b, c] = await Promise.all(
      ['a', 'b', 'c'].map((name) => runCli(['log', `${name}.jsonl`], defer, { cwd })),
    );
    expect([b.stdout, b.stderr, a.stdout]).toEqual([
      a.stdout,
      '',
      expect.stringContaining('tools/call'),
    ]);
    expect((await runCli(['log', 'd.jsonl'], defer, { cwd })).stderr).toMatch(
      /^error: Cannot read/,
    );
    expect((await runCli(['ping', '--demo', '--trace', devNull], defer)).stderr).toMatch(
      /^error: /,
    );
    expect([c.code, c.stderr]).toEqual([1, expect.stringContaining('is not an mcp-inspect trace')]);
  });

  test("follows a live tap, with a host's cancellation, and then the next, with why it failed", async () => {
    const tap = spawnCli(['tap', '--', ...faulty('never-answers')], defer);
    await expect.poll(() => tap.traceText()).toContain('pid');
    const log = spawnCli(['log', '--follow'], defer, { home: tap.home });
    tap.child.stdin.write(`${call(7, 'go', {}, '')[0].raw}\n`);
    await expect.poll(() => log.output.stdout).toMatch(/7 +tools\/call +pending/);
    tap.child.stdin.write(
      `${frame('client', { method: 'notifications/cancelled', params: { requestId: 7 } }).raw}\n`,
    );
    await expect.poll(() => log.output.stdout).toMatch(/7 +tools\/call +cancelled/);

    await runCli(['tap', '--', ...faulty('exits-quietly')], defer, { home: tap.home });
    await expect.poll(() => log.output.stdout).toContain('The program finished without serving');
  });

  test('follows an HTTP request without repeating its line', async () => {
    const path = traceOf();
    writeFileSync(`${path}.lock`, String(process.pid));
    const log = spawnCli(['log', path, '-f'], defer);
    const append = (seq: number, body: object) => appendFileSync(path, lineOf(body, seq));
    const [request, answer] = call(1, 'go', {}, '');
    append(2, {
      from: 'client',
      kind: 'http-request',
      method: 'POST',
      url: 'http://a/',
      headers: [],
    });
    append(3, { ...request, http: 2 });
    await expect.poll(() => log.output.stdout).toContain('pending');
    append(4, {
      from: 'server',
      kind: 'http-response',
      http: 2,
      status: 200,
      headers: [['content-type', 'application/json']],
    });
    append(5, { from: 'server', kind: 'stderr', raw: 'between' });
    await expect.poll(() => log.output.stdout).toContain('between');
    append(6, { ...answer, http: 2 });
    await expect.poll(() => log.output.stdout).toMatch(/tools\/call +ok/);
    expect(log.output.stdout.match(/pending/g)).toHaveLength(1);
  });

  test('follows a trace that a crash cut off and another run continued', async () => {
    const path = traceOf();
    appendFileSync(path, '{"seq":2,"ti');
    const log = spawnCli(['log', path, '-f'], defer);
    await expect.poll(() => log.output.stderr).toContain('Skipped 1 damaged line');
    await runCli(['ping', '--trace', path, '--', ...faulty('logs-info')], defer);
    await expect.poll(() => log.output.stdout).toContain('stderr | INFO up');
  });
});

describe('export', () => {
  test("masks the secrets of the environment and of hosts' configs, counts them, and opens again", async () => {
    const path = traceOf(
      ...call(1, 'login', { password: 'hunter2' }, 'sk-config'),
      ...call(2, 'other', {}, `in ${process.cwd()}`),
      { from: 'server', kind: 'stderr', raw: 'key is /correct+horse=' },
    );
    const cwd = projectWith(
      {
        '.mcp.json':
          '{"mcpServers":{"a":{"command":"x","env":{"API_KEY":"sk-config","B":"${input:b}"}}}}',
      },
      defer,
    );
    const log = (...args: string[]) =>
      runCli(['log', ...args], defer, {
        cwd,
        env: { MY_TOKEN: '/correct+horse=', KEY_FOLDER: process.cwd() },
      });
    expect((await log(path, '--export', 'all.jsonl')).stderr).toContain(
      'Wrote 6 events to all.jsonl, with 3 secrets masked',
    );
    expect(readFileSync(join(cwd, 'all.jsonl'), 'utf8')).not.toMatch(/sk-|hunter2|correct/);
    expect((await log(path, '--export', 'all.jsonl')).stderr).toContain('Name a new file');
    await log(path, '--export', 'some.jsonl', '--filter', 'other');
    expect((await log('some.jsonl')).stdout).toMatch(
      /^.*Started s\n.*ok.*other\n.*early-request]\n.*Fix: .*\n$/,
    );
  });

  test('lists what it masks, and takes values to add and to release', async () => {
    const path = traceOf(...call(1, 'login', { pwd: 'hunter2', token: 'USDT' }, 'hello acme'));
    const cwd = scratchFolder(defer);
    const log = (...args: string[]) => runCli(['log', path, ...args], defer, { cwd });
    const [listed, saved, misused] = await Promise.all([
      log('--list-secrets'),
      log('--export', 'a.jsonl', '--mask', 'acme', '--mask', 'typo', '--unmask', 'USDT'),
      log('--mask', 'acme'),
    ]);
    expect(listed.stdout).toMatch(/^1 place +the value of pwd +hunter2\n.*USDT\n$/);
    expect(readFileSync(join(cwd, 'a.jsonl'), 'utf8')).toMatch(/\*\*\*.*USDT.*hello \*\*\*/s);
    expect(saved.stderr).toContain('A value of --mask does not occur');
    expect(misused.stderr).toContain('Add --export');
  });

  test('a filtered export masks what a row outside it gave away, and adds no problem', async () => {
    const cwd = scratchFolder(defer);
    const run = (...args: string[]) => runCli(args, defer, { cwd });
    const call = ['call', '--demo', '--protocol', 'legacy', '--trace', 'all.jsonl', 'echo'];
    await run(...call, 'message=password=hunter2');
    await run(...call, 'message=again hunter2');
    await run('log', 'all.jsonl', '--filter', 'again', '--export', 'some.jsonl');
    expect(readFileSync(join(cwd, 'some.jsonl'), 'utf8')).toContain('again ***');
    expect((await run('log', 'some.jsonl')).stdout).not.toContain('early-request');
  });

  test.each([
    ['legacy', 'initialize'],
    ['modern', 'server/discover'],
  ])('a filtered export of %s keeps its %s', async (server, method) => {
    const cwd = scratchFolder(defer);
    const run = (...args: string[]) => runCli(args, defer, { cwd });
    await run('call', sdkServer(server), '--trace', 'all.jsonl', 'add', 'a=1', 'b=2');
    await run('log', 'all.jsonl', '--filter', 'name:add', '--export', 'some.jsonl');
    expect((await run('log', 'some.jsonl')).stdout).toMatch(new RegExp(`${method} +ok`));
  });
});

describe('mock', () => {
  test("matches on params in any order, replays repeats in turn, and answers under the caller's id", async () => {
    const path = traceOf(
      ...call(1, 'next', { a: 1, b: 2 }, 'first'),
      ...call(2, 'next', { b: 2, a: 1 }, 'second'),
      ...call(3, 'other', { a: 1, b: 3 }, ''),
    );
    const ask = (id: string, args: string, name = 'next') =>
      `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"arguments":${args},"name":"${name}"}}`;
    const input = [
      ask('"x"', '{"b":2.0,"a":1}'),
      ask('9007199254740993', '{"a":1,"b":2}'),
      ask('3', '{"a":1,"b":2}'),
      ask('4', '{"a":1,"b":3}'),
      '{"jsonrpc":"2.0","method":"notifications/initialized"}',
      '{"jsonrpc":"2.0","id":5,"method":"ping"}',
      'oops',
    ].join('\r\n');
    const { stdout, code } = await runCli(['mock', path], defer, { input });
    expect([code, stdout.trim().split('\n')]).toEqual([
      0,
      [
        expect.stringMatching(/"id":"x".*first/),
        expect.stringMatching(/"id":9007199254740993.*second/),
        expect.stringMatching(/"id":3.*second/),
        expect.stringMatching(/"id":4,"error".*The nearest is: tools\/call .*b\\":2.*next/),
        '{"jsonrpc":"2.0","id":5,"result":{}}',
        expect.stringContaining('-32700'),
      ],
    ]);
  });

  test('a legacy client is told that it cannot have a recorded round of input', async () => {
    const params = { name: 'book' };
    const request = frame('client', { id: 1, method: 'tools/call', params });
    const result = { resultType: 'input_required', requestState: 'a' };
    const path = traceOf(request, frame('server', { id: 1, result }));
    const { stdout } = await runCli(['mock', path], defer, { input: request.raw });
    expect(JSON.parse(stdout).error.message).toMatch(/round of input.*--protocol legacy/);
  });

  test(
    'a mock over HTTP breaks no rule, even when asked for what was not recorded',
    { tags: 'extended' },
    async () => {
      const path = join(scratchFolder(defer), 't.jsonl');
      await runCli(['list', '--trace', path, '--', ...faulty('healthy')], defer);
      const { link } = await startService(['mock', path, '--port', '0'], defer);
      const [unrecorded, unknown] = await Promise.all([
        runCli(['call', link, 'go'], defer),
        runCli(['send', link, 'no/such'], defer),
      ]);
      expect([unrecorded.stderr, unknown.stderr]).toEqual([
        expect.stringContaining('-32602'),
        expect.stringContaining('-32601'),
      ]);
      expect(unrecorded.stderr + unknown.stderr).not.toMatch(/unserved-capability|http-status/);
    },
  );

  test("a legacy recording's missing resource gets the modern code in the modern era", async () => {
    const server = cannedServer({ 'resources/read': { code: -32002, message: 'Gone' } }, defer);
    const trace = (await runCli(['read', 'n://a', '--', ...server], defer)).tracePath();
    const mock = [process.execPath, CLI, 'mock', trace];
    const { stderr } = await runCli(
      ['read', 'n://a', '--protocol', 'modern', '--', ...mock],
      defer,
    );
    expect(stderr).toContain('Gone (code -32602)');
  });

  test.each(['legacy', 'modern'])(
    'a recording of the %s era serves clients of both',
    async (era) => {
      const path = join(scratchFolder(defer), 't.jsonl');
      const { origin } = await serve(modernHandler(), defer);
      await runCli(
        ['call', origin, 'add', 'a=1', 'b=2', '--protocol', era, '--trace', path],
        defer,
      );
      const mock = [process.execPath, CLI, 'mock', path];
      expect(await HOSTS.TypeScript(mock, {})).toBe('3');
      const modern = await runCli(
        ['call', 'add', 'b=2', 'a=1', '--protocol', 'modern', '--', ...mock],
        defer,
      );
      expect([modern.stdout, modern.stderr]).toEqual([
        '3\n',
        expect.not.stringContaining('error:'),
      ]);
    },
  );
});
