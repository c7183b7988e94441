// `npm test` runs this file on a build with small limits, and `npm run test:field` on the real ones.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import * as realLimits from '@/lib/limits';
import { nestedArrays } from '../support/arbitraries';
import { runCli, spawnCli, startCli, startService } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { modernHandler, serve } from '../support/http-servers';
import {
  CLI,
  IS_FIELD_TEST,
  nodeProjectWith,
  projectWith,
  scratchFolder,
  TEST_BUILD,
} from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';
import { source } from '../support/reloading';
import { scriptedModel } from '../support/scripted-model';
import * as smallLimits from '../support/small-limits';

const WINDOWS = process.platform === 'win32';
const MIB = 1 << 20;
const {
  MAX_CALLS_IN_REPLY,
  MAX_EXPORT_SECRETS,
  MAX_FRAME_BYTES,
  MAX_LIST_PAGES,
  MAX_MODEL_REQUEST_BYTES,
} = IS_FIELD_TEST ? realLimits : smallLimits;
const FRAME_LIMIT = `limit of ${MAX_FRAME_BYTES / MIB} MiB`;
const OVER_FRAME_LIMIT = MAX_FRAME_BYTES + MIB;
const TRACE_HEADER = '{"format":"mcp-inspect-trace","version":1}\n';
const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
const PONG = '{"jsonrpc":"2.0","id":1,"result":{}}';
/** Whatever it is given, the program has to make do with this much memory. */
const CAPPED = {
  cli: IS_FIELD_TEST ? CLI : join(TEST_BUILD, 'cli.js'),
  env: { NODE_OPTIONS: '--max-old-space-size=200' },
};

const call = (server: string[], flags: string[] = []) =>
  runCli(['call', 'go', ...flags, '--', ...server], defer, CAPPED);
const chat = (flags: string[], input: string, env = CAPPED.env) =>
  runCli(['chat', '--yes', ...flags, '--', ...faulty('healthy')], defer, { ...CAPPED, env, input });
const eventLine = (seq: number, kind: string, raw: string) =>
  JSON.stringify({ seq, time: seq, run: 1, from: 'server', kind, raw });
const hashOf = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
const recordedTrace = async () => (await call(faulty('healthy'))).tracePath();

/** What follows the start is zeros, which take no room on the disk. */
function writeSparse(file: string, start: string, bytes: number) {
  writeFileSync(file, start);
  truncateSync(file, bytes);
}

describe('past a limit', () => {
  test('a line that never ends fails its call, loses nothing, and leaves no process', async () => {
    const { code, stderr, traceText } = await call(faulty('endless-line'));
    expect([code, stderr]).toEqual([4, expect.stringContaining(FRAME_LIMIT)]);
    expect(traceText()).toContain('tools/call');
    expect(pidsIn(traceText()).map(isRunning)).toEqual([false]);
  });

  test.each([
    ['application/json', ''],
    ['text/event-stream', 'data: '],
  ])('an answer in %s that never ends fails its call', async (type, start) => {
    const working = modernHandler();
    const { origin } = await serve((request, response) => {
      if (request.headers['mcp-method'] !== 'tools/call') return working(request, response);
      const more = (error?: unknown) => error || response.write(Buffer.alloc(MIB, 'x'), more);
      response.writeHead(200, { 'content-type': type }).write(start, more);
    }, defer);
    const { code, stderr, traceText } = await runCli(
      ['call', origin, 'add', 'a=1', 'b=2'],
      defer,
      CAPPED,
    );
    expect([code, stderr]).toEqual([4, expect.stringContaining(FRAME_LIMIT)]);
    expect(traceText()).toContain('tools/call');
  });

  test.each(['application/json', 'text/event-stream'])(
    'the tap passes on a longer answer in %s, and says that it is not recorded',
    async (type) => {
      const answer = Buffer.alloc(OVER_FRAME_LIMIT, 'x').fill('data: ', 0, 6);
      const { origin } = await serve((_, response) => {
        response.writeHead(200, { 'content-type': type }).end(answer);
      }, defer);
      const tap = await startService(['tap', origin, '--port', '0'], defer, CAPPED);
      const passed = await fetch(tap.link, { method: 'POST', body: PING });
      expect(answer.equals(await passed.bytes())).toBe(true);
      await expect.poll(() => tap.output.stderr).toContain(`${FRAME_LIMIT} was passed on`);
      await tap.stop();
      expect(tap.traceText()).not.toContain('xxx');
    },
  );

  test('the tap passes on a longer line without recording it, and records the next', async () => {
    const script = `process.stdout.write('x'.repeat(${OVER_FRAME_LIMIT}) + '\\nnext\\n')`;
    const tap = spawnCli(['tap', '--', process.execPath, '-e', script], defer, CAPPED);
    expect([await tap.exited, tap.output.stdout.length]).toEqual([
      0,
      OVER_FRAME_LIMIT + '\nnext\n'.length,
    ]);
    expect(tap.output.stderr).toContain(`${FRAME_LIMIT} was passed on, but not recorded`);
    const events = tap
      .traceText()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.filter(({ kind }) => kind === 'stdout')).toMatchObject([{ raw: 'next' }]);
  });

  test("tap --reload answers a host's longer message with an error, and passes on the next", async () => {
    const asks = `'tools/call': () => void send({ id: 'asked', method: 'roots/list' }),`;
    const cwd = nodeProjectWith({ 'server.js': source(asks) }, defer);
    const tap = spawnCli(['tap', '--reload', 'server.js'], defer, { ...CAPPED, cwd });
    const send = (message) =>
      tap.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const long = { id: 'inner', text: 'x'.repeat(OVER_FRAME_LIMIT) };
    const refusal = (id) =>
      new RegExp(`"id":${id},"error":.*${FRAME_LIMIT}, and was not passed on`);
    send({ method: 'tools/call', params: long, id: 1 });
    send({ id: 2, method: 'tools/call', params: { name: 'go' } });
    await expect.poll(() => tap.output.stdout).toContain('roots/list');
    expect(tap.output.stdout).toMatch(refusal(1));
    send({ id: 'asked', result: long });
    // The server logs each line that it gets.
    await expect.poll(() => tap.output.stderr).toMatch(refusal('"asked"'));
    tap.child.stdin.end();
    expect(await tap.exited).toBe(0);
    expect(tap.traceText()).toContain('"raw":"mcp-inspect: A message from the host was over');
    expect(tap.traceText().includes('xxx')).toBe(false);
  });

  test.each([
    ['tap', 'with its length'],
    ['tap --model-api', 'with its length'],
    ['tap --model-api', 'in chunks'],
  ])('%s passes on a longer request %s, and records the next', async (command, framing) => {
    const { origin } = await serve(async (request, response) => {
      response.end(`${request.headers['content-length']} ${hashOf(await buffer(request))}`);
    }, defer);
    const tap = await startService([...command.split(' '), origin, '--port', '0'], defer, CAPPED);
    const sent = Buffer.alloc(OVER_FRAME_LIMIT, 'a longer request ');
    const isChunked = framing === 'in chunks';
    const body = isChunked ? ReadableStream.from([sent]) : sent;
    const passed = await fetch(tap.link, { method: 'POST', body, duplex: 'half' });
    expect(await passed.text()).toBe(`${isChunked ? undefined : sent.length} ${hashOf(sent)}`);
    await (await fetch(tap.link, { method: 'POST', body: PING })).text();
    await expect.poll(() => tap.output.stderr).toContain(`${FRAME_LIMIT} was passed on`);
    await expect.poll(tap.traceText).toContain('ping');
    expect(tap.traceText()).not.toContain('a longer request');
  });

  test('the model tap passes on a longer reply, and its trace says that it is incomplete', async () => {
    const answer = Buffer.alloc(OVER_FRAME_LIMIT, 'x').fill('data: ', 0, 6);
    const { origin } = await serve((_, response) => response.end(answer), defer);
    const tap = await startService(['tap', '--model-api', origin, '--port', '0'], defer, CAPPED);
    const passed = await fetch(`${tap.link}/messages`, { method: 'POST', body: '{}' });
    expect(answer.equals(await passed.bytes())).toBe(true);
    await expect.poll(tap.traceText).toContain('could not record all of it');
    expect(tap.traceText().includes('xxx')).toBe(false);
  });

  test('a chat that has grown too long is not sent, and its messages are kept', async () => {
    const model = await scriptedModel(defer, { text: 'Read.' });
    const message = 'x'.repeat(MAX_MODEL_REQUEST_BYTES / 4);
    const input = [1, 2, 3, 4].map((number) => `${message} ${number}\n`).join('');
    // The messages, the request and its line in the trace each take as much as the limit.
    const env = { NODE_OPTIONS: '--max-old-space-size=400' };
    const { code, stderr, traceText } = await chat(model.flags, input, env);
    expect([code, stderr]).toEqual([
      4,
      expect.stringMatching(`limit of ${MAX_MODEL_REQUEST_BYTES / MIB} MiB[^]*Start a new chat`),
    ]);
    expect(model.requests).toHaveLength(3);
    expect(traceText().includes(`${message} 4`)).toBe(true);
  });

  test.each(['never ends', 'comes in one piece'])(
    'a reply with too many calls that %s fails, and none is run',
    async (kind) => {
      const call = { function: { name: 'go', arguments: '{}' } };
      const event = `data: ${JSON.stringify({ choices: [{ delta: { tool_calls: [call] } }] })}\n\n`;
      const message = { tool_calls: Array(MAX_CALLS_IN_REPLY + 1).fill(call) };
      const model = await scriptedModel(defer, (_, response) => {
        const more = (error?: unknown) => error || response.write(event.repeat(100), more);
        if (kind === 'never ends') more();
        else response.end(JSON.stringify({ choices: [{ message }] }));
        return undefined;
      });
      const { code, stderr, traceText } = await chat(model.flags, 'Go.');
      expect([code, stderr]).toEqual([1, expect.stringContaining('limit of 1,000 calls')]);
      expect(model.requests).toHaveLength(1);
      expect(traceText()).toContain('tool_calls');
      expect(traceText()).not.toContain('tools/call');
    },
  );

  test('an export with too many secrets writes no file, and the trace still opens', async () => {
    const lines = Array.from({ length: MAX_EXPORT_SECRETS + 1 }, (_, index) =>
      eventLine(index + 1, 'stderr', `password=Hunter${index}x`),
    );
    const cwd = projectWith({ 't.jsonl': TRACE_HEADER + lines.join('\n') }, defer);
    const log = (...flags: string[]) =>
      runCli(['log', 't.jsonl', ...flags], defer, { ...CAPPED, cwd });
    expect(await log('--export', 'shared.jsonl')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        `^error: Nothing was exported.*limit of ${MAX_EXPORT_SECRETS.toLocaleString('en')} different secrets`,
      ),
    });
    expect(readdirSync(cwd)).toEqual(['t.jsonl']);
    expect((await log()).stdout.includes(`Hunter${MAX_EXPORT_SECRETS}x`)).toBe(true);
  });

  test('an export holds on to no result for the secret in it', { tags: 'extended' }, async () => {
    const lines = Array.from({ length: 100 }, (_, index) =>
      eventLine(
        index + 1,
        'stderr',
        `${'文 '.repeat(250_000)}password=Hunter${index}Hunter${index}`,
      ),
    );
    const cwd = projectWith({ 't.jsonl': TRACE_HEADER + lines.join('\n') }, defer);
    const env = { NODE_OPTIONS: '--max-old-space-size=64' };
    const { code, stdout } = await runCli(['log', 't.jsonl', '--list-secrets'], defer, {
      cwd,
      env,
    });
    expect([code, stdout.match(/Hunter\d+Hunter/g)?.length]).toEqual([0, 100]);
  });

  test('evals past the limit of runs ask the model nothing', async () => {
    const model = await scriptedModel(defer, { text: 'Done.' });
    const evals = Array.from({ length: 101 }, (_, index) => ({
      name: `case ${index}`,
      prompt: 'Go.',
      expect: { calls: [{ tool: 'go' }] },
    }));
    const cwd = projectWith(
      { 'mcp-inspect.evals.json': JSON.stringify({ version: 1, evals }) },
      defer,
    );
    const args = ['eval', '--runs', '1000', ...model.flags, '--', ...faulty('healthy')];
    expect(await runCli(args, defer, { ...CAPPED, cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('101,000 runs, and the limit is 100,000'),
    });
    expect(model.requests).toEqual([]);
  });

  test('mock refuses a longer request, and serves the next', async () => {
    const source = await recordedTrace();
    const { link } = await startService(['mock', source, '--port', '0'], defer, CAPPED);
    const asking = request(link, {
      method: 'POST',
      headers: { 'content-length': OVER_FRAME_LIMIT },
    });
    asking.on('error', () => undefined).flushHeaders();
    const [refusal] = await once(asking, 'response');
    expect([refusal.statusCode, await text(refusal)]).toEqual([
      413,
      expect.stringContaining(FRAME_LIMIT),
    ]);
    const next = await fetch(link, { method: 'POST', body: PING });
    expect(await next.json()).toEqual(JSON.parse(PONG));
  });

  test('mock on stdio ends at a longer line, after the answers before it', async () => {
    const mock = spawnCli(['mock', await recordedTrace()], defer, CAPPED);
    mock.child.stdin.on('error', () => undefined).write(`${PING}\n`);
    mock.child.stdin.write(Buffer.alloc(OVER_FRAME_LIMIT, 'x'));
    expect([await mock.exited, mock.output]).toEqual([
      1,
      { stdout: `${PONG}\n`, stderr: expect.stringContaining(FRAME_LIMIT) },
    ]);
  });

  test('a list stops at the limit of pages, which are all kept', async () => {
    const { code, stderr, traceText } = await runCli(
      ['list', '--', ...faulty('endless-pages')],
      defer,
      CAPPED,
    );
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining(`limit of ${MAX_LIST_PAGES.toLocaleString('en')} pages`),
    ]);
    expect(traceText().match(/nextCursor/g)).toHaveLength(MAX_LIST_PAGES);
    expect(pidsIn(traceText()).map(isRunning)).toEqual([false]);
  });

  test.each([
    ['that are nested too deep', () => `{"a":${nestedArrays(100_000)}}`, 'limit of 512 levels'],
    [
      'that are too deep only within their message',
      () => `{"a":${nestedArrays(510)}}`,
      'limit of 512 levels',
    ],
    ['that are too long', () => Buffer.alloc(2 * MAX_FRAME_BYTES, ' '), FRAME_LIMIT],
  ])('arguments %s are not sent', async (_, input, message) => {
    const cli = spawnCli(['call', 'go', '--args', '-', '--', ...faulty('healthy')], defer, CAPPED);
    // It stops reading at the limit.
    cli.child.stdin.on('error', () => undefined).end(input());
    expect([await cli.exited, cli.output.stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(cli.traceText()).not.toContain('tools/call');
    expect(pidsIn(cli.traceText()).filter(isRunning)).toEqual([]);
  });

  test('arguments that just fit in their message are sent', async () => {
    expect((await call(faulty('healthy'), ['--args', `{"a":${nestedArrays(509)}}`])).code).toBe(0);
  });

  test.each([
    ['list', 'mcp.json', '', 11 * MIB, 'limit of 10 MiB'],
    ['check --demo --checks', 'checks.json', '', 11 * MIB, 'limit of 10 MiB'],
    ['log', 't.jsonl', TRACE_HEADER, 513 * MIB, 'has a line that is too long'],
  ])(
    '%s refuses a large %s, and leaves it as it is',
    { tags: 'extended' },
    async (line, name, start, bytes, message) => {
      const file = join(scratchFolder(defer), name);
      writeSparse(file, start, bytes);
      const { code, stderr } = await runCli([...line.split(' '), file], defer, CAPPED);
      expect([code, stderr]).toEqual([1, expect.stringMatching(`^error: .*${message}`)]);
      expect(statSync(file).size).toBe(bytes);
    },
  );

  test.each(['list', 'check --demo --checks'])(
    '%s refuses a file that is nested too deep',
    async (line) => {
      const cwd = projectWith({ 'deep.json': `{"a":${nestedArrays(100_000)}}` }, defer);
      expect(
        await runCli([...line.split(' '), 'deep.json'], defer, { ...CAPPED, cwd }),
      ).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/^error: deep\.json:1:\d+: .*limit of 512 levels/),
      });
    },
  );

  test('a trace is read on after a frame and a line that are nested too deep', async () => {
    const deep = nestedArrays(100_000);
    const lines = [
      eventLine(1, 'stdout', `{"jsonrpc":"2.0","id":1,"result":${deep}}`),
      deep,
      eventLine(2, 'stderr', 'the end'),
    ];
    const cwd = projectWith({ 't.jsonl': TRACE_HEADER + lines.join('\n') }, defer);
    expect(await runCli(['log', 't.jsonl'], defer, { ...CAPPED, cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/limit of 512 levels.*the end/s),
      stderr: expect.stringContaining('Skipped 1 damaged line'),
    });
  });

  test.skipIf(WINDOWS)('the oldest automatic traces go, until the rest fit in 2 GiB', async () => {
    const home = projectWith({ 'traces/mine.jsonl': TRACE_HEADER }, defer);
    const names = [1, 2, 3, 4].map((day) => `2020010${day}T000000Z-0-a.jsonl`);
    for (const name of names) writeSparse(join(home, 'traces', name), TRACE_HEADER, 1000 * MIB);
    await startCli(['--port', '0', '--demo'], defer, { ...CAPPED, home });
    await expect
      .poll(() => readdirSync(join(home, 'traces')).sort())
      .toEqual([
        names[2],
        names[3],
        expect.stringMatching(/^\d.*jsonl$/),
        expect.stringMatching(/lock$/),
        'mine.jsonl',
      ]);
  });
});
