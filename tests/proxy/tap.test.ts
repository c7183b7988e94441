import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { endpointRewriter } from '@/proxy/tap/endpoint-rewriter';
import { chunked } from '../support/arbitraries';
import { runCli, spawnCli, startService } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { HOSTS, openHost } from '../support/hosts';
import { legacyHandler, modernHandler, serve, unusedPort } from '../support/http-servers';
import { httpTapInProcess } from '../support/in-process-taps';
import { CLI, projectWith, scratchFolder, sdkServer } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';
import { hasPython, NO_PYTHON } from '../support/python';

const WINDOWS = process.platform === 'win32';
const script = (code: string) => [process.execPath, '-e', code];
const ECHO = script('process.stdin.pipe(process.stdout); process.stdin.pipe(process.stderr)');
const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
const eventsIn = (text: string) =>
  text
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));
const tapOf = (server: string[], flags: string[] = [], options = {}) =>
  spawnCli(['tap', ...flags, '--', ...server], defer, options);
const httpTap = (url: string, ...flags: string[]) =>
  startService(['tap', url, '--port', '0', ...flags], defer);

describe('stdio', () => {
  test('any bytes in any chunks come back unchanged, and are recorded exactly', async () => {
    const bytes = fc.array(
      fc.oneof(
        fc.uint8Array(),
        fc.constantFrom('\n', '\r\n', PING, '你').map((text) => Buffer.from(text)),
      ),
      { minLength: 20, size: 'large' },
    );
    await fc.assert(
      fc.asyncProperty(bytes, fc.array(fc.nat(), { minLength: 10 }), async (parts, cuts) => {
        const [sent, trace] = [Buffer.concat(parts), join(scratchFolder(defer), 't.jsonl')];
        const tap = spawn(process.execPath, [CLI, 'tap', '--trace', trace, '--', ...ECHO]);
        const received = Promise.all([buffer(tap.stdout), buffer(tap.stderr), once(tap, 'close')]);
        for (const chunk of chunked(sent, cuts))
          await new Promise((done) => tap.stdin.write(chunk, () => setTimeout(done, 2)));
        tap.stdin.end();
        expect(await received).toEqual([sent, sent, [0, null]]);
        const lines = eventsIn(readFileSync(trace, 'utf8'))
          .filter(({ from }) => from === 'client')
          .map(({ raw, rawBase64 }) =>
            Buffer.from(rawBase64 ?? raw, rawBase64 ? 'base64' : 'utf8').toString('latin1'),
          );
        expect(lines.join('\n')).toBe(sent.toString('latin1').replace(/\n$/, ''));
      }),
      { numRuns: 5 },
    );
  });

  test('--trace takes ~ for the home folder, since a host expands nothing', async () => {
    const folder = scratchFolder(defer);
    const tap = tapOf(ECHO, ['--trace', '~/t.jsonl'], {
      env: { HOME: folder, USERPROFILE: folder },
    });
    tap.child.stdin.end(`${PING}\n`);
    await tap.exited;
    expect(readFileSync(join(folder, 't.jsonl'), 'utf8')).toContain('ping');
  });

  test('a host that does not read holds the server back, and then gets all', async () => {
    const tap = tapOf(
      script(
        `process.stdout.write(('x'.repeat(999) + '\\n').repeat(20000), () => console.error('written'))`,
      ),
    );
    tap.child.stdout.pause();
    await expect.poll(() => tap.traceText()).toContain('xxx');
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect([tap.output.stderr, tap.traceText().length < 5e6]).toEqual(['', true]);
    tap.child.stdout.resume();
    expect([await tap.exited, tap.output.stdout.length]).toEqual([0, 20_000_000]);
  });

  test('the exit code and stderr pass, and a program that is missing is explained on stderr alone', async () => {
    const dying = tapOf(faulty('dies-at-start'));
    expect([await dying.exited, dying.output]).toEqual([
      3,
      { stdout: '', stderr: expect.stringMatching(/^pid \d+\nloading config\nno key\n$/) },
    ]);
    expect(eventsIn(dying.traceText()).at(-1)).toMatchObject({ phase: 'end', exitCode: 3 });
    const missing = tapOf(['no-such-program']);
    expect([await missing.exited, missing.output]).toEqual([
      4,
      { stdout: '', stderr: expect.stringContaining('not found') },
    ]);
  });

  test.skipIf(WINDOWS)(
    'a signal reaches the server, and one that ends it ends the tap',
    async () => {
      const tap = tapOf(
        script(
          `process.on('SIGINT', () => console.log('got')); console.log('up'); process.stdin.resume()`,
        ),
      );
      await expect.poll(() => tap.output.stdout).toBe('up\n');
      tap.child.kill('SIGINT');
      await expect.poll(() => tap.output.stdout).toBe('up\ngot\n');
      await tap.stop('SIGTERM');
      expect(tap.child.signalCode).toBe('SIGTERM');
    },
  );

  test.each([
    ['process.abort()', true],
    ['process.exit(0)', true],
    ['process.stdout.write("")', false],
  ])('a server that does %s on a request has failed: %s', async (work, hasFailed) => {
    const up = JSON.stringify({ jsonrpc: '2.0', method: 'up' });
    const tap = tapOf(script(`console.log('${up}'); process.stdin.on('data', () => ${work})`), [], {
      cwd: scratchFolder(defer),
    });
    tap.child.stdin.write(`${PING}\n`);
    if (!hasFailed) tap.child.stdin.end();
    await tap.exited;
    expect('diagnosis' in eventsIn(tap.traceText()).at(-1)).toBe(hasFailed);
  });

  test.skipIf(WINDOWS)('killed outright, it leaves a trace that opens, and no server', async () => {
    const tap = tapOf(faulty('stubborn'));
    tap.child.stdin.write(`${PING}\n`);
    await expect.poll(() => tap.traceText()).toContain('result');
    await tap.stop('SIGKILL');
    await expect.poll(() => pidsIn(tap.traceText()).map(isRunning)).toEqual([false]);
    expect((await runCli(['log'], defer, { home: tap.home })).stdout).toMatch(/→ 1 +ping +ok/);
  });

  test.skipIf(WINDOWS)(
    'the end of stdout passes at once, and a child that left the group is ended too',
    async () => {
      const tap = tapOf(faulty('detaching-wrapper'));
      await expect.poll(() => pidsIn(tap.traceText()).map(isRunning)).toEqual([true, true]);
      await tap.stop();
      await expect.poll(() => pidsIn(tap.traceText()).map(isRunning)).toEqual([false, false]);

      const closing = tapOf(['sh', '-c', 'echo bye; exec >&-; cat >/dev/null']);
      await once(closing.child.stdout, 'end');
      closing.child.stdin.end();
      expect([await closing.exited, closing.output]).toEqual([0, { stdout: 'bye\n', stderr: '' }]);
    },
  );

  test.for([
    ['a full disk', '/dev/full', 'ENOSPC'],
    ['a folder that is missing', 'no/such/t.jsonl', 'Cannot record'],
  ])(
    'with %s the traffic goes on, and stderr says so once',
    async ([, trace, reason], { skip }) => {
      skip(trace.startsWith('/dev') && !existsSync(trace), 'Skipped: this test needs /dev/full.');
      const tap = tapOf(script('process.stdin.pipe(process.stdout)'), ['--trace', trace]);
      for (const sent of ['a\n', 'a\nb\n']) {
        tap.child.stdin.write(sent.slice(-2));
        await expect.poll(() => tap.output.stdout).toBe(sent);
      }
      tap.child.stdin.end();
      expect([await tap.exited, tap.output.stderr.trim().split('\n')]).toEqual([
        0,
        [expect.stringContaining(reason)],
      ]);
    },
  );

  test.each([[[]], [['--trace', 'traces/t.jsonl']]])(
    'two at once do not collide: %j',
    async (flags) => {
      const home = projectWith({ 'traces/.keep': '' }, defer);
      const taps = [0, 1].map(() => tapOf(ECHO, flags, { home, cwd: home }));
      taps.forEach(({ child }, index) => child.stdin.write(`tap ${index}\n`));
      await expect
        .poll(() => taps.map(({ output }) => output.stdout))
        .toEqual(['tap 0\n', 'tap 1\n']);
      await Promise.all(taps.map(({ child, exited }) => (child.stdin.end(), exited)));
      const texts = readdirSync(join(home, 'traces'))
        .filter((name) => name !== '.keep')
        .map((name) => readFileSync(join(home, 'traces', name), 'utf8'));
      expect(texts.map((text) => [...new Set(text.match(/"tap \d/g))]).sort()).toEqual([
        ['"tap 0'],
        ['"tap 1'],
      ]);
    },
  );
});

describe('HTTP', () => {
  test('a port that is taken is named, and leaves no trace', async () => {
    const { origin } = await serve(legacyHandler(), defer);
    const trace = join(scratchFolder(defer), 'host.jsonl');
    const { port } = new URL(origin);
    expect(await runCli(['tap', origin, '--port', port, '--trace', trace], defer)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`Port ${port} is in use`),
    });
    expect(existsSync(trace)).toBe(false);
  });

  test('keeps clients apart, and masks their credentials', async () => {
    const { origin, requests } = await serve(legacyHandler(), defer);
    const tap = await httpTap(
      `${origin}/mcp?api_key=url-secret`,
      '--header',
      'Authorization: Bearer header-secret',
    );
    const clients = await Promise.all(
      ['/mcp', '/mcp?x=1', '/sse'].map((path) => openHost([tap.origin + path])),
    );
    const sums = await Promise.all(
      clients.map((client, a) => client.callTool({ name: 'add', arguments: { a, b: 10 } })),
    );
    expect(sums.map(({ content }) => content[0].text)).toEqual(['10', '11', '12']);
    await Promise.all(clients.map((client) => client.close()));
    expect(await tap.stop()).toBe(WINDOWS ? null : 0);

    expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set(['Bearer header-secret']),
    );
    expect(requests.map(({ url }) => url)).toContain('/mcp?api_key=url-secret&x=1');
    expect(tap.traceText()).not.toContain('-secret');
    const events = eventsIn(tap.traceText());
    const runsWith = (text: string) =>
      events
        .filter(({ raw }) => raw?.includes(text))
        .map(({ run }) => run)
        .sort();
    for (const text of ['"initialize"', 'notifications/initialized', 'tools/call'])
      expect(runsWith(text)).toEqual([1, 2, 3]);
    expect(
      (
        await runCli(['log', '--filter', 'method:tools/call status:ok'], defer, { home: tap.home })
      ).stdout
        .trim()
        .split('\n'),
    ).toHaveLength(3);
  });

  test("an Authorization header takes the place of the address's user and password", async () => {
    const { origin, requests } = await serve(modernHandler(), defer);
    const headers = { Authorization: 'Bearer given' };
    const tap = await httpTapInProcess(origin.replace('//', '//me:pw@'), defer, { headers });
    await (await fetch(tap.origin, { method: 'POST', body: PING })).text();
    expect(requests[0].headers.authorization).toBe('Bearer given');
  });

  test('a modern client works through it, and its trace has the lists', async () => {
    const tap = await httpTap((await serve(modernHandler(), defer)).origin);
    expect((await runCli(['call', tap.origin, 'add', 'a=1', 'b=2'], defer)).stdout).toBe('3\n');
    await tap.stop();
    expect((await runCli(['list', tap.tracePath(), 'tools'], defer)).stdout).toContain('Tools (2)');
  });

  test('streams at once, leads an absolute endpoint back through itself, and passes a close on', async () => {
    let closed = false;
    const server = await serve((_, response) => {
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .on('close', () => (closed = true));
      response.write(
        `event: endpoint\r\ndata: http://127.0.0.1:${server.port}/m?s=1\r\n\r\ndata: unfinished`,
      );
    }, defer);
    const tap = await httpTap(`${server.origin}/sse`);
    const reader = (await fetch(tap.link)).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toBe(
      `event: endpoint\r\ndata: ${tap.origin}/m?s=1\r\n\r\ndata: unfinished`,
    );
    await reader.cancel();
    await expect.poll(() => closed).toBe(true);
  });

  test('only the endpoint is changed, however the stream is cut', () => {
    const stream = (address: string) =>
      `: hi\n\nevent: endpoint\ndata: ${address}\n\nevent: endpoint\ndata: 旧\n\n`;
    fc.assert(
      fc.property(fc.array(fc.nat()), (cuts) => {
        const passed = chunked(Buffer.from(stream('old')), cuts).map(endpointRewriter(() => 'new'));
        expect(Buffer.concat(passed).toString()).toBe(stream('new'));
      }),
    );
  });

  test('refuses a foreign Host or Origin, and says when the server is away', async () => {
    const { origin, requests } = await serve(legacyHandler(), defer);
    const tap = await httpTap(origin);
    const statusWith = async (headers: object) =>
      (await once(request(tap.link, { headers }).end(), 'response'))[0].statusCode;
    expect([
      await statusWith({ host: 'evil.test' }),
      await statusWith({ origin: 'http://evil.test' }),
      requests,
    ]).toEqual([403, 403, []]);

    const away = await httpTap(`localhost:${await unusedPort()}`);
    expect((await fetch(away.link, { method: 'POST', body: PING })).status).toBe(502);
    await expect.poll(() => away.traceText()).toContain('Nothing is listening');
  });
});

describe.each([
  ['TypeScript', 'Python'],
  ['Python', 'TypeScript'],
])('a %s host', { tags: 'extended' }, (name, other) => {
  test.for(['stdio', '/mcp', '/sse'])(
    `works through the tap over %s, and a ${other} host against its mock`,
    async (transport, { skip }) => {
      skip(!hasPython, NO_PYTHON);
      const trace = join(scratchFolder(defer), 't.jsonl');
      const tap =
        transport === 'stdio'
          ? undefined
          : await httpTap(
              (await serve(legacyHandler(), defer)).origin + transport,
              '--trace',
              trace,
            );
      expect(
        await HOSTS[name](
          tap ? [tap.link] : [process.execPath, CLI, 'tap', sdkServer('legacy'), '--trace', trace],
          {},
        ),
      ).toBe('3');
      await tap?.stop();

      const mock =
        transport === '/mcp'
          ? [(await startService(['mock', trace, '--port', '0'], defer)).link]
          : [process.execPath, CLI, 'mock', trace];
      expect(await HOSTS[other](mock, {})).toBe('3');
    },
  );
});
