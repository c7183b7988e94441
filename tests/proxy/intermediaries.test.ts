// What stands between client and server, imitated in this process. The field tests use real nginx.
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { CookieJar } from '@/proxy/http/cookie-jar';
import { proxyFor } from '@/proxy/http/environment-proxy';
import { connect, defer, prepare, textOf } from '../support/connect';
import { legacyHandler, modernHandler, serve, unusedPort } from '../support/http-servers';
import { projectWith } from '../support/paths';
import { expectTranslatedDiagnosis } from '../support/chinese';

const JSON_TYPE = { 'content-type': 'application/json' };
const STREAM_TYPE = { 'content-type': 'text/event-stream' };
const HELLO = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  serverInfo: { name: 's', version: '1' },
};

const rulesBroken = ({ trace }) => trace.history.problems.current().map(({ rule }) => rule.id);
const rpcError = (code, message) =>
  JSON.stringify({ jsonrpc: '2.0', id: null, error: { code, message } });

/** `reply` gets the JSON-RPC method or else the HTTP one, and returns a status, headers and a body. */
const scripted = (reply) => async (request, response) => {
  const { id, method = request.method } = JSON.parse((await text(request)) || '{}');
  const [status, headers, body] = reply(method, id, request);
  response.writeHead(status, headers).flushHeaders();
  if (headers !== STREAM_TYPE) response.end(body);
};

/** A legacy server with no sessions, whose JSON goes through `encode`. */
const plain = (encode, headers = {}) =>
  scripted((method, id) => {
    if (id === undefined) return [method === 'GET' ? 405 : 202, headers];
    const outcome =
      method === 'initialize' ? { result: HELLO } : { error: { code: -32601, message: 'No' } };
    return [
      200,
      { ...JSON_TYPE, ...headers },
      encode(JSON.stringify({ jsonrpc: '2.0', id, ...outcome })),
    ];
  });

async function diagnosisOf(handler, path = '/mcp', options = {}) {
  const { origin } = await serve(handler, defer);
  return (await connect([origin + path], options)).state.diagnosis;
}

describe('a balancer with two instances', () => {
  function balancer({ isSticky }) {
    const instances = [legacyHandler(), legacyHandler()];
    let turn = 0;
    return (request, response) => {
      const [, chosen = turn++ % 2] = /route=instance-(\d)/.exec(request.headers.cookie) ?? [];
      if (isSticky) response.setHeader('set-cookie', `route=instance-${chosen}; Path=/`);
      return instances[chosen](request, response);
    };
  }

  test.each(['/mcp', '/sse'])(
    'that is sticky by cookie works at %s, with a warning',
    async (path) => {
      const { origin, requests } = await serve(balancer({ isSticky: true }), defer);
      const client = await connect([origin + path], { headers: { Cookie: 'mine=1' } });
      expect(textOf(await client.call('add', { a: 1, b: 2 }))).toBe('3');
      expect(requests.at(-1).headers.cookie).toBe('mine=1; route=instance-0');
      expect(rulesBroken(client)).toContain('http-sticky-cookie');
      expect(client.traceText()).toContain('["set-cookie","route=***"]');
      expect(client.traceText()).not.toContain('instance-0');
    },
  );

  test('that is not sticky is told from a restart', async () => {
    expect((await diagnosisOf(balancer({ isSticky: false }))).cause).toContain(
      'different instances',
    );
  });
});

test('a cookie goes back only to its origin and path, until it expires', () => {
  const jar = new CookieJar('https://a.test');
  const set = (url, ...cookies) =>
    jar.store(
      new URL(url),
      cookies.map((one) => ['set-cookie', one]),
    );
  const sentTo = (url, headers = new Headers()) => (
    jar.addTo(headers, new URL(url)),
    headers.get('cookie')
  );
  set(
    'https://a.test/mcp',
    'all=1',
    'api=2; Path=/api',
    'old=3; Expires=Thu, 01 Jan 1970 00:00:01 GMT',
    'gone=4',
  );
  set('https://a.test/mcp', 'gone=; Max-Age=0');
  set('https://b.test/mcp', 'foreign=5; Domain=a.test');
  expect(
    ['https://a.test/api/x', 'https://a.test/apix', 'https://a.test:8443/'].map((url) =>
      sentTo(url),
    ),
  ).toEqual(['all=1; api=2', 'all=1', null]);
  expect(sentTo('https://a.test/', new Headers({ cookie: 'all=mine' }))).toBe('all=mine');
});

test('a response with a byte order mark is read, with a problem', async () => {
  const { origin } = await serve(
    plain((json) => `\uFEFF${json}`),
    defer,
  );
  const client = await connect([origin]);
  expect([client.state.status, rulesBroken(client)]).toEqual([
    'Connected',
    ['http-byte-order-mark'],
  ]);
});

test('a response that a gateway has compressed is read', async () => {
  const { origin } = await serve(plain(gzipSync, { 'content-encoding': 'gzip' }), defer);
  const client = await connect([origin]);
  expect([client.state.status, rulesBroken(client)]).toEqual(['Connected', []]);
});

describe('when the fallback fails too', () => {
  const UNSUPPORTED = [400, JSON_TYPE, rpcError(-32022, 'Unsupported protocol version')];

  test.each([
    ['a crash in the modern era', [500, {}, 'boom'], UNSUPPORTED, [405], 'failed (HTTP 500)'],
    [
      'an error in the modern era',
      [200, JSON_TYPE, rpcError(-32603, 'No database')],
      UNSUPPORTED,
      [405],
      'server/discover',
    ],
    [
      'a dropped header',
      [400, JSON_TYPE, rpcError(-32020, 'the Mcp-Method header is absent')],
      UNSUPPORTED,
      [405],
      'Mcp-Method header was sent',
    ],
    ['a refused POST', [400], [422, {}, 'No tenant'], [403], 'refused the request (HTTP 422)'],
    ['a POST that gets no response', [202], [202], [404], 'HTTP 202, but with no JSON-RPC'],
    [
      'only a wrong era',
      [400, JSON_TYPE, rpcError(-32000, 'No session')],
      [200, JSON_TYPE, rpcError(1, 'No key')],
      [405],
      'initialize',
    ],
    ['only a wrong transport', [405], [405], [401], 'HTTP 401'],
  ])('after %s', async (_, discover, initialize, GET, cause) => {
    const replies = { 'server/discover': discover, initialize, GET };
    expect((await diagnosisOf(scripted((method) => replies[method] ?? [404]))).cause).toContain(
      cause,
    );
  });

  test('a server on stdio that exits at the fallback is still known by its first refusal', async () => {
    const source = `require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      if (method !== 'initialize') process.exit(3);
      console.log(JSON.stringify({ jsonrpc: '2.0', id, error: { code: 1, message: 'No key' } }));
    });`;
    const cwd = projectWith({ 'server.cjs': source }, defer);
    const { diagnosis } = (await connect([process.execPath, 'server.cjs'], { cwd })).state;
    expect(diagnosis.cause).toBe('The server answered initialize with an error.');
    expect(diagnosis.evidence[0]).toContain('No key');
  });
});

test('a stream that stays silent is named while it is awaited', async () => {
  const waitingCause = async (post) => {
    const { origin } = await serve(
      scripted((method) => (method === 'GET' ? [200, STREAM_TYPE] : post)),
      defer,
    );
    const { connection } = prepare([origin]);
    void connection.restart();
    await expect.poll(() => connection.state.diagnosis).toBeDefined();
    return connection.state.diagnosis.cause;
  };
  const posts = [[404, { server: 'nginx' }], [404], [422]];
  expect(await Promise.all(posts.map(waitingCause))).toEqual([
    expect.stringContaining('nginx, in front of the server, is buffering'),
    'The event stream delivers no "endpoint" event.',
    expect.stringContaining('HTTP 422'),
  ]);
});

test.each([
  ['is not served', (response) => response.writeHead(404).end()],
  ['serves the web site', (response) => response.end('<!doctype html><title>Home</title>')],
])('an endpoint event that lacks the prefix, where the root %s', async (_, elsewhere) => {
  const server = legacyHandler();
  const proxy = (request, response) =>
    request.url.startsWith('/a/b/')
      ? server(Object.assign(request, { url: request.url.slice(4) }), response)
      : elsewhere(response);
  expect((await diagnosisOf(proxy, '/a/b/sse')).cause).toContain('lacks the prefix /a/b.');
});

test.each([
  ['/mcp/', 307, { location: 'http://mcp.test/mcp' }, '', 'loses https', 'https://mcp.test/mcp'],
  [
    '/x/mcp',
    307,
    { location: 'http://app:8000/mcp/' },
    '',
    'the prefix /x',
    'https://mcp.test/x/mcp/',
  ],
  [
    '/mcp',
    308,
    { location: 'http://10.0.0.7/v2' },
    '',
    'its internal address',
    'https://mcp.test/v2',
  ],
  [
    '/mcp',
    301,
    { location: 'https://www.mcp.test/mcp/' },
    '',
    'redirects to',
    'https://www.mcp.test/mcp/',
  ],
  ['/mcp', 307, { location: 'https://mcp.test/mcp' }, '', 'in a loop'],
  ['/mcp', 302, { location: 'https://id.test/auth?redirect_uri=x' }, '', 'to a sign-in page'],
  ['/mcp', 200, { 'content-type': 'text/html' }, '<html><title>统一登录</title>', 'A sign-in page'],
  ['/mcp', 403, { 'cf-mitigated': 'challenge' }, '', 'a browser challenge'],
  ['/mcp', 524, { server: 'cloudflare' }, '', 'Cloudflare stopped waiting'],
  ['/mcp', 503, { server: 'istio-envoy' }, 'no healthy upstream', 'Envoy finds no instance'],
  ['/mcp', 503, { server: 'uvicorn' }, 'Busy', 'The server failed'],
  ['/mcp', 401, {}, 'Missing Authorization header', 'Authorization header was sent'],
  ['/mcp', 401, {}, 'Missing X-Key header', 'refused the credential'],
  ['/mcp', 429, {}, '', 'Too many requests'],
])('https://mcp.test%s gets %i %j', (path, status, headers, body, cause, suggestedUrl?) => {
  const diagnosis = diagnoseHttp({
    method: 'POST',
    url: `https://mcp.test${path}`,
    requestHeaders: [['authorization', 'Bearer ***']],
    status,
    headers: new Headers(headers),
    body,
  });
  expectTranslatedDiagnosis(diagnosis);
  expect([diagnosis.cause, diagnosis.suggestedUrl]).toEqual([
    expect.stringContaining(cause),
    suggestedUrl,
  ]);
});

describe("the user's own proxy", () => {
  function setVariables(variables: Record<string, string>) {
    for (const name of ['http_proxy', 'https_proxy', 'no_proxy'])
      for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, undefined);
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    defer(() => vi.unstubAllEnvs());
  }

  /** A proxy that refuses each request. It looks up no name, so none has to exist. */
  async function refusingProxy(status: number) {
    const { server, port } = await serve((_, response) => response.writeHead(status).end(), defer);
    server.on('connect', (_, socket) => socket.end(status ? `HTTP/1.1 ${status} No\r\n\r\n` : ''));
    return port;
  }

  test.each([
    ['http', 'HTTP_PROXY', 'http', undefined, 'cannot be reached'],
    ['https', 'HTTPS_PROXY', 'http', undefined, 'cannot be reached'],
    ['https', 'HTTP_PROXY', 'socks5', undefined, 'cannot be reached'],
    ['http', 'HTTP_PROXY', 'http', 407, 'refused your user name and password'],
    ['https', 'HTTPS_PROXY', 'http', 407, 'refused your user name and password'],
    ['https', 'HTTPS_PROXY', 'http', 403, 'refuses to connect to mcp.test'],
    ['https', 'HTTPS_PROXY', 'http', 502, 'could not reach mcp.test'],
    ['http', 'HTTP_PROXY', 'http', 502, 'could not reach mcp.test'],
    ['https', 'HTTPS_PROXY', 'http', 0, 'broke off'],
    ['https', 'HTTPS_PROXY', 'https', 403, 'does not speak TLS'],
  ])(
    'to %s, from %s, over %s, with the status %s',
    async (scheme, variable, via, status, cause) => {
      const port = status === undefined ? await unusedPort() : await refusingProxy(status);
      setVariables({ [variable]: `${via}://me:sesame@127.0.0.1:${port}` });
      const { state, traceText } = await connect([`${scheme}://mcp.test/mcp`]);
      expect(state.diagnosis.cause).toContain(`proxy 127.0.0.1:${port} (from ${variable})`);
      expect(state.diagnosis.cause).toContain(cause);
      expect(JSON.stringify(state.diagnosis) + traceText()).not.toContain('sesame');
    },
  );

  test('works once it has the password that the fix asks for', async () => {
    const server = modernHandler();
    const { port } = await serve((request, response) => {
      if (request.headers['proxy-authorization'] !== `Basic ${btoa('me:p@ss')}`)
        return response.writeHead(407).end();
      return server(Object.assign(request, { url: new URL(request.url).pathname }), response);
    }, defer);
    setVariables({ HTTP_PROXY: `127.0.0.1:${port}` });
    const { fix } = (await connect(['http://mcp.test/mcp'])).state.diagnosis;
    const [, address] = /Set HTTP_PROXY to (\S+),/.exec(fix);
    setVariables({ HTTP_PROXY: address.replace('USER:PASSWORD', 'me:p%40ss') });
    expect((await connect(['http://mcp.test/mcp'])).state.status).toBe('Connected');
  });

  test('is named if its address cannot be used', async () => {
    setVariables({ HTTPS_PROXY: 'ftp://me:sesame@127.0.0.1' });
    const { diagnosis } = (await connect(['https://mcp.test/mcp'])).state;
    expect(diagnosis.cause).toBe('The variable HTTPS_PROXY is not a valid proxy URL.');
  });

  test.each([
    ['mcp.test', true],
    ['other.test, .TEST', true],
    ['*.test:443', true],
    ['*', true],
    ['mcp.test:8443', false],
    ['cp.test', false],
    ['', false],
  ])('NO_PROXY=%s', (NO_PROXY, isDirect) => {
    setVariables({ HTTPS_PROXY: 'http://127.0.0.1:1', NO_PROXY });
    expect(proxyFor(new URL('https://mcp.test/')) === undefined).toBe(isDirect);
  });
});
