import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createGzip, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exchangeIn } from '@/lib/chat/exchange-in';
import { exportTrace } from '@/proxy/store/export-trace';
import { chunked } from '../support/arbitraries';
import { runCli, spawnCli, startService } from '../support/cli';
import { defer } from '../support/connect';
import { serve, unusedPort } from '../support/http-servers';
import { modelTapInProcess } from '../support/in-process-taps';
import { ROOT, scratchFolder } from '../support/paths';

const KEY = 'sk-Abc123Def456Ghi789Jkl012';
const CHAT = '/v1/chat/completions';
const GEMINI = '/v1beta/models/gemini-x:streamGenerateContent';
const ASK = '{"model":"m","messages":[]}';

const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const delta = (content) => ({ choices: [{ delta: { content } }] });
const CALL = { tool_calls: [{ id: 'a', function: { name: 'weather', arguments: '{}' } }] };
const CALLS = sse({ choices: [{ delta: CALL, finish_reason: 'tool_calls' }] });
const candidate = (parts, finishReason?) => ({
  candidates: [{ content: { parts }, finishReason }],
});

/** Unlike `fetch`, this sends any header and path, and leaves a compressed body as it is. */
async function send(origin, path, { body = ASK, headers = {}, method = 'POST' } = {}) {
  const [response] = await once(request(origin, { path, method, headers }).end(body), 'response');
  return response;
}

async function tapped(handler, base = '') {
  const provider = await serve(handler, defer);
  const tap = await modelTapInProcess(provider.origin + base, defer);
  const ask = async (path, options?) => buffer(await send(tap.origin, path, options));
  return { ...tap, provider, ask };
}

/** The rows between the tap's start and its end. */
async function rowsOf(tap) {
  const trace = await tap.trace();
  const { history } = trace;
  return history.window('all', 1, history.rows.length - 2).rows.map((row, index) => ({
    ...row,
    exchange: exchangeIn(history.eventsOf(index + 1).map((position) => trace.event(position))),
  }));
}

describe('traffic', () => {
  test('any bytes pass both ways, each chunk before the next is sent, and are recorded exactly', async () => {
    let reply;
    const tap = await tapped(async (incoming, response) => {
      reply = { sent: await buffer(incoming), response };
      response.flushHeaders();
    });
    const bytes = fc.uint8Array({ minLength: 1 }).map(Buffer.from);
    await fc.assert(
      fc.asyncProperty(bytes, bytes, fc.array(fc.nat()), async (body, answer, cuts) => {
        const response = await send(tap.origin, CHAT, { body });
        expect(reply.sent).toEqual(body);
        for (const chunk of chunked(answer, cuts).filter(({ length }) => length > 0)) {
          reply.response.write(chunk);
          expect(await once(response, 'data')).toEqual([chunk]);
        }
        reply.response.end();
        await expect.poll(() => tap.events().at(-1).kind, { interval: 2 }).toBe('model-end');
        const { request: seq } = tap.events().at(-1);
        const recorded = tap
          .events()
          .filter((event) => 'raw' in event && (event.request ?? event.seq) === seq)
          .map(({ raw, rawBase64 }) => Buffer.from(rawBase64 ?? raw, rawBase64 && 'base64'));
        expect(Buffer.concat(recorded)).toEqual(Buffer.concat([body, answer]));
      }),
      { numRuns: 10 },
    );
  });

  test('compressed bodies pass compressed, and are recorded as text', async () => {
    const tap = await tapped(async (incoming, response) => {
      expect(await buffer(incoming)).toEqual(gzipSync(ASK));
      const gzip = createGzip();
      gzip.pipe(response.setHeader('content-encoding', 'gzip'));
      gzip.end(CALLS);
    });
    const headers = { 'content-encoding': 'gzip' };
    expect(await tap.ask(CHAT, { body: gzipSync(ASK), headers })).toEqual(gzipSync(CALLS));
    expect(await rowsOf(tap)).toMatchObject([{ name: 'm', status: 'ok', args: 'calls weather' }]);
  });

  test.each(['gzip', 'unknown'])('a body that is no %s passes, and is not judged', async (name) => {
    const tap = await tapped((_, response) =>
      response.setHeader('content-encoding', name).end('damaged'),
    );
    const headers = { 'content-encoding': name };
    expect(String(await tap.ask(CHAT, { headers }))).toBe('damaged');
    expect((await rowsOf(tap))[0].reason).toContain('could not record');
    expect(tap.warnings).toEqual([expect.stringContaining('cannot be read')]);
  });

  test('a host that hangs up ends the request upstream, and has cancelled it unless it had all', async () => {
    const replies = [sse(delta('Sun')), CALLS];
    const closed = [];
    const tap = await tapped((_, response) => {
      closed.push(once(response, 'close'));
      response.write(replies[closed.length - 1]);
    });
    for (const index of replies.keys()) {
      const response = await send(tap.origin, CHAT);
      await once(response, 'data');
      response.destroy();
      await closed[index];
    }
    expect(await rowsOf(tap)).toMatchObject([
      { status: 'cancelled', args: 'Sun' },
      { status: 'ok', args: 'calls weather' },
    ]);
  });

  test('a provider that is down gives 502, and one that breaks off breaks the response', async () => {
    const down = await modelTapInProcess(`http://localhost:${await unusedPort()}`, defer);
    expect((await send(down.origin, CHAT)).statusCode).toBe(502);
    expect((await rowsOf(down))[0].reason).toMatch(/listen/i);

    const tap = await tapped((_, response) =>
      response.write(sse(delta('Sun')), () => response.destroy()),
    );
    await expect(tap.ask(CHAT)).rejects.toThrow('aborted');
    expect((await rowsOf(tap))[0].reason).toContain('broke off');
  });

  test('only a request for a reply is a model row, whether or not its API can be read', async () => {
    const tap = await tapped((_, response) => response.end('{"n":1}'));
    await tap.ask('/v1/models', { method: 'GET', body: '' });
    for (const path of ['/v1/messages/count_tokens', '/v1beta/models/g:countTokens', '/api/chat'])
      await tap.ask(path);
    const rows = await rowsOf(tap);
    expect(rows.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
      ...Array(3).fill('http ok'),
      'model ok',
    ]);
    expect(tap.events().filter(({ raw }) => raw === '{"n":1}')).toHaveLength(4);
  });

  test('it has the guards of the HTTP tap, reaches only its origin, and refuses a WebSocket', async () => {
    const other = await serve((_, response) => response.end(), defer);
    const tap = await tapped((_, response) =>
      response.writeHead(307, { location: other.origin }).end(),
    );
    const statusOf = async (path, headers = {}) =>
      (await send(tap.origin, path, { headers })).statusCode;
    expect(await statusOf(CHAT, { host: 'evil.example' })).toBe(403);
    expect(await statusOf(CHAT, { origin: 'https://evil.example' })).toBe(403);
    expect(await statusOf(other.origin + CHAT)).toBe(400);
    expect(await statusOf(CHAT, { connection: 'upgrade', upgrade: 'websocket' })).toBe(426);
    expect(tap.provider.requests).toEqual([]);
    expect(await statusOf(`//localhost:${other.port}/`)).toBe(307);
    expect(other.requests).toEqual([]);
  });
});

describe('the key', () => {
  test.each([
    ['Authorization', { authorization: `Bearer ${KEY}` }, '', ''],
    ['x-api-key', { 'x-api-key': KEY }, '', ''],
    ['a header of any name', { 'x-gateway': KEY }, '', ''],
    ["the request's query", {}, `?key=${KEY}`, ''],
    ["the base URL's query", {}, '', `/v1?key=${KEY}`],
  ])('in %s reaches the provider and never the trace', async (_, headers, query, base) => {
    const tap = await tapped(({ url, rawHeaders }, response) => {
      const message = `Incorrect API key in ${url} ${rawHeaders.join(' ')}`;
      response.writeHead(401, { 'x-echo': KEY }).end(JSON.stringify({ error: { message } }));
    }, base);
    const body = JSON.stringify({ messages: [`My .env has ${KEY}`] });
    for (const path of [CHAT, '/v1/embeddings'])
      expect(String(await tap.ask(path + query, { headers, body }))).toContain(KEY);
    const [{ exchange }] = await rowsOf(tap);
    expect(exchange.failure.diagnosis.cause).toContain("the host's key");
    expect(tap.text()).not.toContain(KEY);
  });

  test.each([
    ['as LiteLLM takes it', { api_key: KEY }],
    ['for a server of the Messages API', { mcp_servers: [{ authorization_token: KEY }] }],
    ['for a server of the Responses API', { tools: [{ type: 'mcp', authorization: KEY }] }],
    ["in such a server's headers", { tools: [{ headers: { Authorization: `Bearer ${KEY}` } }] }],
  ])('in the body, %s, never reaches the trace', async (_, members) => {
    const tap = await tapped(async (request, response) => {
      response.writeHead(400).end(await buffer(request));
    });
    const body = JSON.stringify({ messages: [], ...members });
    for (const path of [CHAT, '/v1/embeddings'])
      expect(String(await tap.ask(path, { body }))).toBe(body);
    expect(await rowsOf(tap)).toHaveLength(2);
    expect(tap.text()).not.toContain(KEY);
  });
});

describe('Gemini', () => {
  const password = 'hunter2-Xy9z81';
  const responses = [
    candidate([{ text: 'Hmm', thought: true }, { text: `It is ${password.slice(0, 7)}` }]),
    candidate([{ text: password.slice(7) }]),
    {
      ...candidate([{ functionCall: { name: 'login', args: { password, name: KEY } } }], 'STOP'),
      usageMetadata: { promptTokenCount: 9000, candidatesTokenCount: 5, thoughtsTokenCount: 2 },
    },
  ];

  test.each([
    ['events', sse(...responses)],
    ['an array', JSON.stringify(responses, null, 2)],
  ])('a stream of %s is read, and exported without its secrets', async (_, stream) => {
    const tap = await tapped((_, response) => {
      for (const line of stream.split(/(?<=\n)/)) response.write(line);
      response.end();
    });
    await tap.ask(GEMINI, { body: '{"contents":[]}' });
    const [{ name, status, exchange }] = await rowsOf(tap);
    expect([name, status]).toEqual(['gemini-x', 'ok']);
    expect(exchange.reply).toMatchObject({
      text: `It is ${password}`,
      reasoning: 'Hmm',
      calls: [{ name: 'login', arguments: JSON.stringify({ password, name: KEY }) }],
      usage: { input: 9000, output: 7, reasoning: 2 },
    });

    const home = scratchFolder(defer);
    const choices = { filter: '', added: [], released: [] };
    const { pieces } = await exportTrace(await tap.trace(), choices, { home, known: [] });
    const exported = [...pieces].join('');
    expect(exported).not.toMatch(/hunter2|Xy9z81|sk-Abc/);
    expect(exported).toMatch(/It is \*\*\*.*login.*9000/s);
  });

  test.each([
    [{ promptFeedback: { blockReason: 'SAFETY' } }, 'content filter'],
    [candidate([], 'MALFORMED_FUNCTION_CALL'), 'could not read'],
    [{ error: { code: 503, message: 'Overloaded' } }, 'its own side'],
    [candidate([{ text: 'Sun' }]), 'before the reply was complete'],
  ])('%j is a failure', async (event, cause) => {
    const tap = await tapped((_, response) => response.end(sse(event)));
    await tap.ask(GEMINI);
    const [{ exchange }] = await rowsOf(tap);
    expect(exchange.failure.diagnosis.cause).toContain(cause);
    expect(exchange.failure.diagnosis.fix).not.toContain('--');
  });
});

describe('the command', () => {
  test('takes a pasted endpoint and a header, and `log --follow` prints each turn', async () => {
    const { origin, requests } = await serve((_, response) => response.end(CALLS), defer);
    const url = `${origin}/compatible${CHAT}`;
    const flags = ['--port', '0', '--header', `api-key: ${KEY}`];
    const tap = await startService(['tap', '--model-api', url, ...flags], defer);
    expect(tap.link).toBe(`${tap.origin}/compatible/v1`);
    const log = spawnCli(['log', '--follow'], defer, { home: tap.home });
    await expect.poll(() => log.output.stdout).toContain('Started');

    await fetch(`${tap.link}/chat/completions`, { method: 'POST', body: ASK });
    expect(requests).toMatchObject([{ url: `/compatible${CHAT}`, headers: { 'api-key': KEY } }]);
    await expect.poll(() => log.output.stdout).toMatch(/model +ok .* m +calls weather/);
    expect(tap.traceText()).not.toContain(KEY);
  });

  test('refuses to lead to itself', async () => {
    const port = String(await unusedPort());
    const args = ['tap', '--model-api', `http://localhost:${port}/v1`, '--port', port];
    expect((await runCli(args, defer)).stderr).toContain('send each request to itself');
  });

  test('a recording of the first release still opens', async () => {
    const path = join(ROOT, 'tests/formats/trace-v1-model-tap.jsonl');
    expect((await runCli(['log', path], defer)).stdout).toMatch(
      /HTTP GET +ok.*model +ok.*gemini-x +calls weather/s,
    );
  });

  test.each([
    [['api.deepseek.com'], 'is not an HTTP address'],
    [['http://localhost:1', 'server.ts'], 'takes no server'],
    [['http://localhost:1', '--cwd', '.'], '--cwd is for a server'],
  ])('refuses %j', async (args, message) => {
    const { code, stderr } = await runCli(['tap', '--model-api', ...args], defer);
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});
