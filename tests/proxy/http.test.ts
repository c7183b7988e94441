import { describe, expect, test } from 'vitest';
import { ExactNumber } from '@/lib/json/exact-number';
import { connect, defer, textOf } from '../support/connect';
import { HAS_IPV6, legacyHandler, modernHandler, serve, unusedPort } from '../support/http-servers';

const replying =
  (status: number, headers = {}, body = '') =>
  (_, response) =>
    void response.writeHead(status, headers).end(body);

/** A working server, but for what it does with a tool call. */
function onToolCall(handle) {
  const working = modernHandler();
  return (request, response) =>
    request.headers['mcp-method'] === 'tools/call'
      ? handle(request, response)
      : working(request, response);
}

describe('finding the transport and era', () => {
  test.each([
    ['Streamable HTTP', () => legacyHandler(), '/mcp', 'http', '2025-11-25'],
    ['HTTP+SSE', () => legacyHandler(), '/sse', 'sse', '2025-11-25'],
    [
      'Streamable HTTP at /sse',
      () => legacyHandler(undefined, { http: '/sse', sse: '/x' }),
      '/sse',
      'http',
      '2025-11-25',
    ],
    [
      'HTTP+SSE at /mcp',
      () => legacyHandler(undefined, { http: '/x', sse: '/mcp' }),
      '/mcp',
      'sse',
      '2025-11-25',
    ],
    [
      'a modern-only server',
      () => modernHandler({ legacy: 'reject' }),
      '/mcp',
      'http',
      '2026-07-28',
    ],
    ['a server of both eras', () => modernHandler(), '/mcp', 'http', '2026-07-28'],
  ])('%s', async (_, handler, path, transport, protocolVersion) => {
    const { origin } = await serve(handler(), defer);
    const { state, call, traceText } = await connect([origin + path]);
    expect(state).toMatchObject({ status: 'Connected', handshake: { transport, protocolVersion } });
    expect(textOf(await call('add', { a: new ExactNumber('1.50'), b: 2 }))).toBe('3.5');
    expect(traceText()).toContain('\\"a\\":1.50');
  });

  test('a server that throws on the modern probe is still reached', async () => {
    const legacy = legacyHandler();
    const { origin } = await serve(
      (request, response) =>
        request.headers['mcp-method'] ? response.writeHead(500).end() : legacy(request, response),
      defer,
    );
    expect((await connect([`${origin}/mcp`])).state.status).toBe('Connected');
  });

  test('a transport that is named is the only one tried', async () => {
    const { origin, requests } = await serve(legacyHandler(), defer);
    expect((await connect([`${origin}/sse`], { transport: 'sse' })).state.status).toBe('Connected');
    expect(requests[0].method).toBe('GET');
    expect(
      (await connect([`${origin}/sse`], { transport: 'http' })).state.diagnosis?.cause,
    ).toContain('HTTP 405');
  });

  test.for(['127.0.0.1', '::1'])(
    'localhost reaches a server on %s only',
    async (host, { skip }) => {
      skip(host === '::1' && !HAS_IPV6, 'This machine has no IPv6 loopback.');
      const { origin } = await serve(legacyHandler(), defer, { host });
      expect((await connect([`${origin}/mcp`])).state.status).toBe('Connected');
    },
  );

  test('a redirect within the origin is followed, and shown', async () => {
    const legacy = legacyHandler(undefined, { http: '/mcp/' });
    const { origin } = await serve(
      (request, response) =>
        (request.url === '/mcp' ? replying(307, { location: '/mcp/' }) : legacy)(request, response),
      defer,
    );
    const { call, rows } = await connect([`${origin}/mcp`]);
    expect(textOf(await call('add', { a: 1, b: 1 }))).toBe('2');
    expect(
      rows()
        .filter(({ method }) => method === 'tools/call')
        .map(({ status }) => status),
    ).toEqual(['redirected', 'ok']);
  });
});

describe('an address that does not work', () => {
  test('a closed port', async () => {
    const { state } = await connect([`localhost:${await unusedPort()}/mcp`]);
    expect(state.diagnosis?.cause).toContain('Nothing is listening');
    expect(state.diagnosis?.evidence.join()).toContain('ECONNREFUSED');
    expect(state.diagnosis?.fix).toContain('Start the server');
  });

  test.each([
    [replying(404), 'has nothing at /x (HTTP 404)', '404 Not Found', 'Check the path'],
    [replying(405, { allow: 'PUT' }), 'does not take POST', 'allow: PUT', 'other transport'],
    [
      replying(200, { 'content-type': 'text/html' }, '<h1>Welcome</h1>'),
      'HTML page',
      '<h1>Welcome</h1>',
      'MCP endpoint itself',
    ],
    [
      replying(421, {}, 'Invalid Host header'),
      'does not accept the host name',
      'Invalid Host header',
      'allowed_hosts',
    ],
    [replying(502), 'failed (HTTP 502)', '502 Bad Gateway', 'its log'],
    [
      replying(200, { 'content-type': 'application/json' }, '{"ok":true}'),
      'no JSON-RPC response',
      '{"ok":true}',
      'MCP endpoint',
    ],
    [(request) => request.socket.destroy(), 'broke off', 'POST http://localhost', 'crashed'],
  ])('%#: has its own cause, evidence and fix', async (handler, cause, evidence, fix) => {
    const { origin } = await serve(handler, defer);
    const { status, diagnosis } = (await connect([`${origin}/x`])).state;
    expect(status).toBe('Failed');
    expect(diagnosis?.cause).toContain(cause);
    expect(diagnosis?.evidence.join('\n')).toContain(evidence);
    expect(diagnosis?.fix).toContain(fix);
  });

  test('https to a plain server', async () => {
    const { port } = await serve(legacyHandler(), defer);
    expect((await connect([`https://localhost:${port}/mcp`])).state.diagnosis?.suggestedUrl).toBe(
      `http://localhost:${port}/mcp`,
    );
  });

  test.each([
    ['', { sse: '/none' }, '/mcp'],
    ['', { http: '/none' }, '/sse'],
    ['/sse', { sse: '/none' }, '/mcp'],
    ['/api', { http: '/api/mcp' }, '/api/mcp'],
  ])('"%s" with %j gets the path that answers', async (dialled, paths, found) => {
    const { origin } = await serve(legacyHandler(undefined, paths), defer);
    expect((await connect([origin + dialled])).state.diagnosis).toMatchObject({
      suggestedUrl: origin + found,
      fix: expect.stringContaining(found),
    });
  });

  test('a server that never responds times out', async () => {
    const { origin } = await serve(() => undefined, defer);
    expect((await connect([origin], { timeoutMs: 1500 })).state.diagnosis?.cause).toMatch(
      /did not answer .* within 1.5 s/,
    );
  });
});

describe('headers', () => {
  const headers = { Authorization: 'Bearer mine', 'X-Org': '4' };

  test.each([
    ['/mcp', ['DELETE', 'GET', 'POST']],
    ['/sse', ['GET', 'POST']],
  ])('go on every request to %s, and are masked in the trace', async (path, methods) => {
    const { origin, requests } = await serve(legacyHandler(), defer);
    const { connection, traceText } = await connect([`${origin}${path}?api_key=sesame`], {
      headers,
    });
    await expect.poll(() => requests.some(({ method }) => method === 'GET')).toBe(true);
    await connection.disconnect();
    expect([...new Set(requests.map(({ method }) => method))].sort()).toEqual(methods);
    for (const request of requests)
      expect(request.headers).toMatchObject({ authorization: 'Bearer mine', 'x-org': '4' });
    expect(traceText()).toContain('["authorization","Bearer ***"]');
    expect(traceText()).not.toMatch(/mine|sesame/);
  });

  test('a 401 is shown, and no login starts', async () => {
    const { origin, requests } = await serve(
      replying(401, { 'www-authenticate': 'Bearer error="invalid_token"' }, 'expired'),
      defer,
    );
    const { diagnosis } = (await connect([`${origin}/mcp`], { headers })).state;
    expect(diagnosis?.cause).toContain('HTTP 401');
    expect(diagnosis?.evidence).toEqual(
      expect.arrayContaining(['www-authenticate: Bearer error="invalid_token"', 'expired']),
    );
    expect(requests.map(({ url }) => url)).toEqual(['/mcp']);
  });

  test('go to no other origin', async () => {
    const other = await serve(legacyHandler(), defer);
    const redirecting = await serve(replying(307, { location: `${other.origin}/mcp` }), defer);
    expect((await connect([redirecting.origin], { headers })).state.diagnosis?.cause).toContain(
      'redirects to',
    );

    const pointing = await serve((request, response) => {
      if (request.method !== 'GET') return void response.writeHead(405).end();
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .write(`event: endpoint\ndata: ${other.origin}/messages\n\n`);
    }, defer);
    expect((await connect([pointing.origin], { headers })).state.diagnosis?.cause).toContain(
      'no usable address',
    );
    expect(other.requests).toEqual([]);
  });

  test('a refusal that quotes a credential is masked, and so is a header that cannot be sent', async () => {
    const { origin } = await serve(({ url, headers: sent }, response) => {
      response.writeHead(400).end(
        JSON.stringify({
          jsonrpc: '2.0',
          id: null,
          error: { code: 1, message: `${url} ${sent.authorization}` },
        }),
      );
    }, defer);
    const quoted = await connect([`${origin}/?api_key=sesame%2B1`], {
      headers: { authorization: 'Bearer sesame2' },
    });
    expect(quoted.traceText()).toContain('/?api_key=*** Bearer ***');
    const unsendable = await connect([origin], { headers: { authorization: 'Bearer sesame\n3' } });
    expect(unsendable.state.diagnosis?.fix).toContain('The header authorization holds');
    expect(quoted.traceText() + unsendable.traceText()).not.toContain('sesame');
  });

  test('a password in the URL becomes Basic authorization', async () => {
    const { port, requests } = await serve(legacyHandler(), defer);
    const { traceText } = await connect([`http://me:p%40ss@localhost:${port}/mcp`]);
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
    expect(traceText()).not.toMatch(/p%40ss|bWU6/);
  });
});

describe('once connected', () => {
  test.each([
    [replying(500, {}, 'boom'), 'failed (HTTP 500)'],
    [
      replying(200, { 'content-type': 'text/event-stream' }, ': bye\n\n'),
      'closed its event stream',
    ],
    [
      replying(
        200,
        { 'content-type': 'application/json' },
        '{"jsonrpc":"2.0","id":999,"result":{}}',
      ),
      'no JSON-RPC response',
    ],
  ])('%#: a call whose exchange ends unanswered fails at once', async (handler, cause) => {
    const { origin } = await serve(onToolCall(handler), defer);
    const { call, connection } = await connect([origin]);
    expect((await call('add')).diagnosis?.cause).toContain(cause);
    expect(connection.state.status).toBe('Connected');
  });

  test('a modern call is cancelled by closing its stream', async () => {
    let closed = false;
    const cancellation = new AbortController();
    const { origin } = await serve(
      onToolCall((_, response) => {
        response.on('close', () => (closed = true));
        cancellation.abort();
      }),
      defer,
    );
    const { call, rows } = await connect([origin]);
    await call('wait', {}, { signal: cancellation.signal });
    await expect.poll(() => closed).toBe(true);
    expect(rows().find(({ method }) => method === 'tools/call')?.status).toBe('cancelled');
  });

  test('an HTTP+SSE server that goes away fails the connection', async () => {
    const { origin, close } = await serve(legacyHandler(), defer);
    const { connection } = await connect([`${origin}/sse`]);
    await close();
    await expect.poll(() => connection.state.status).toBe('Failed');
  });

  test('each frame names the HTTP request that carried it', async () => {
    const { origin } = await serve(legacyHandler(), defer);
    const { events, listed } = await connect([`${origin}/mcp`]);
    await listed();
    const carriers = events()
      .filter(({ kind }) => kind === 'http-request')
      .map(({ seq }) => seq);
    const frames = events().filter(({ kind }) => kind === 'frame');
    expect(frames.length).toBeGreaterThan(10);
    for (const { http } of frames) expect(carriers).toContain(http);
  });
});
