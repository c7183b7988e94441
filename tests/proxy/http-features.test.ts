import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { generate } from 'selfsigned';
import { describe, expect, test, vi } from 'vitest';
import { Dispatchers } from '@/proxy/http/dispatchers';
import { connect, defer, textOf } from '../support/connect';
import { HAS_IPV6, legacyHandler, modernHandler, serve } from '../support/http-servers';
import { scratchFolder } from '../support/paths';

describe('a lost session', () => {
  test('is opened anew, visibly, and the call is not repeated', async () => {
    let handler = legacyHandler();
    const { origin } = await serve((request, response) => handler(request, response), defer);
    const { call, connection, rows, listed } = await connect([`${origin}/mcp`]);
    await listed();
    handler = legacyHandler();
    expect((await call('add', { a: 1, b: 1 })).diagnosis?.cause).toContain(
      'no longer knows the session',
    );
    await expect
      .poll(() => rows().filter(({ method, status }) => method === 'initialize' && status === 'ok'))
      .toHaveLength(2);
    await expect.poll(() => connection.state.status).toBe('Connected');
    expect(rows().filter(({ method }) => method === 'tools/call')).toHaveLength(1);
    expect(rows()).toContainEqual(
      expect.objectContaining({
        kind: 'lifecycle',
        name: expect.stringContaining('no longer knows'),
      }),
    );
    expect(textOf(await call('add', { a: 1, b: 1 }))).toBe('2');
  });

  test('is not reopened for ever', async () => {
    const handler = legacyHandler();
    let posts = 0;
    const { origin } = await serve((request, response) => {
      if (request.method === 'POST') posts = request.headers['mcp-session-id'] ? posts + 1 : 0;
      return posts > 1 ? response.writeHead(404).end() : handler(request, response);
    }, defer);
    const { connection } = await connect([`${origin}/mcp`], { protocol: 'legacy' });
    await expect
      .poll(() => connection.state)
      .toMatchObject({
        status: 'Failed',
        diagnosis: { fix: expect.stringContaining('one instance') },
      });
  });
});

test('a broken stream resumes from its last event', async () => {
  const handler = legacyHandler();
  let breaksNext = false;
  const stream = (response, body: string) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(body);
  const { origin } = await serve(async (request, response) => {
    const resumed = request.headers['last-event-id'];
    if (resumed)
      return stream(
        response,
        `data: {"jsonrpc":"2.0","id":${resumed},"result":{"content":[{"type":"text","text":"resumed"}]}}\n\n`,
      );
    if (!breaksNext || request.method !== 'POST') return handler(request, response);
    return stream(
      response,
      `retry: 10\nid: ${JSON.parse((await request.toArray()).join('')).id}\ndata:\n\n`,
    );
  }, defer);
  const { call, listed } = await connect([`${origin}/mcp`]);
  await listed();
  breaksNext = true;
  expect(textOf(await call('add'))).toBe('resumed');
});

test('modern requests carry the Mcp-* headers, which the SDK server checks', async () => {
  const create = () => {
    const server = new McpServer({ name: 'headers', version: '1' });
    const inputSchema = fromJsonSchema({
      type: 'object',
      properties: { city: { type: 'string', 'x-mcp-header': 'City' } },
    });
    server.registerTool('go', { inputSchema }, () => ({
      content: [{ type: 'text', text: 'routed' }],
    }));
    return server;
  };
  const { origin, requests } = await serve(toNodeHandler(createMcpHandler(create)), defer);
  const { connection, listed } = await connect([origin]);
  await listed();
  expect(
    textOf(await connection.call('tools/call', { name: 'go', arguments: { city: '杭州\r\n' } })),
  ).toBe('routed');
  expect(requests.find(({ headers }) => headers['mcp-name'])?.headers).toMatchObject({
    'mcp-method': 'tools/call',
    'mcp-name': 'go',
    'mcp-param-city': `=?base64?${Buffer.from('杭州\r\n').toString('base64')}?=`,
  });
});

test('a self-signed certificate is named, and trusted by a CA file or an opt-out for this server only', async () => {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'localhost' }], {
    algorithm: 'sha256',
  });
  const server = createServer({ cert, key }, modernHandler());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  defer(() => server.close().closeAllConnections());
  const url = `https://localhost:${server.address().port}/mcp`;
  const caFile = join(scratchFolder(defer), 'ca.pem');
  writeFileSync(caFile, cert);

  expect((await connect([url], { caFile })).state.status).toBe('Connected');
  expect((await connect([url], { insecure: true })).state.status).toBe('Connected');
  expect((await connect([url])).state.diagnosis).toMatchObject({
    cause: expect.stringContaining('is not trusted'),
    evidence: [expect.stringMatching(/self.signed/)],
    fix: expect.stringMatching(/--ca-file.*--insecure/),
  });

  // A sign-in asks other origins, through the same dispatchers.
  const dispatchers = new Dispatchers(new URL(url).origin, { insecure: true });
  defer(() => dispatchers.destroy());
  const other = new URL(url.replace('localhost', '127.0.0.1'));
  await expect(dispatchers.request({ url: other, method: 'GET', headers: [] })).rejects.toThrow(
    /self.signed/,
  );

  writeFileSync(caFile, key);
  expect((await connect([url], { caFile })).state.diagnosis?.fix).toContain('holds no certificate');
});

describe('proxies', () => {
  // Loopback in fact, but not by name, so it stands in for a remote host.
  const REMOTE = '[::ffff:7f00:1]';

  async function viaProxy(url: (port: number) => string, variables: Record<string, string>) {
    const { port } = await serve(modernHandler(), defer);
    const proxy = await serve((_, response) => response.writeHead(502).end(), defer);
    proxy.server.on(
      'connect',
      (request, socket) => (proxy.requests.push(request), socket.end('HTTP/1.1 502 No\r\n\r\n')),
    );
    for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
      vi.stubEnv(name, undefined);
      vi.stubEnv(
        name.toUpperCase(),
        variables[name.toUpperCase()]?.replace('PROXY', `http://127.0.0.1:${proxy.port}`),
      );
    }
    defer(() => vi.unstubAllEnvs());
    const { state } = await connect([url(port)], { protocol: 'modern' });
    return [state.status, proxy.requests[0]?.method];
  }

  test('HTTPS_PROXY and HTTP_PROXY are honoured', async () => {
    expect(await viaProxy((port) => `https://${REMOTE}:${port}`, { HTTPS_PROXY: 'PROXY' })).toEqual(
      ['Failed', 'CONNECT'],
    );
    expect(await viaProxy((port) => `http://${REMOTE}:${port}`, { HTTP_PROXY: 'PROXY' })).toEqual([
      'Failed',
      'POST',
    ]);
  });

  test('NO_PROXY is honoured', async ({ skip }) => {
    skip(!HAS_IPV6, 'This machine has no IPv6.');
    expect(
      await viaProxy((port) => `http://${REMOTE}:${port}`, {
        HTTP_PROXY: 'PROXY',
        NO_PROXY: `example.com,${REMOTE}`,
      }),
    ).toEqual(['Connected', undefined]);
    // The server has no TLS, so it is reached and then fails.
    expect(
      await viaProxy((port) => `https://${REMOTE}:${port}`, {
        HTTPS_PROXY: 'PROXY',
        NO_PROXY: REMOTE,
      }),
    ).toEqual(['Failed', undefined]);
  });

  test.each(['localhost', '127.0.0.1'])('%s goes direct', async (host) => {
    expect(
      await viaProxy((port) => `http://${host}:${port}`, {
        HTTP_PROXY: 'PROXY',
        HTTPS_PROXY: 'PROXY',
      }),
    ).toEqual(['Connected', undefined]);
  });
});
