// Real nginx in front of real servers. Each fix is taken from the program's output and applied.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect } from 'vitest';
import { unusedPort } from '../support/http-servers';
import { pythonEnvironment } from '../support/python-environments';
import { test as base } from './support/field-test';
import {
  call,
  codeIn,
  expectWorking,
  SSE,
  startExpress,
  startPython,
  STATEFUL,
  STATELESS,
} from './support/http-sdk-servers';
import { installNginx, startNginx } from './support/nginx';

const test = base.extend({
  nginx: async ({ need }, use) => {
    const program = await need(installNginx);
    await use((server, options) => startNginx(program, server, options));
  },
  environment: ({ need }, use) =>
    use(async (sdk) => ({ sdk, ...(await need(() => pythonEnvironment(sdk))) })),
});

const passing = ({ upstream }, directives = '', path = '/') =>
  `location ${path} { proxy_pass ${upstream}/; ${directives} }`;
const addressIn = (said: string) => /connect to (\S+)\. /i.exec(said)[1];

test('buffering holds back an HTTP+SSE stream', async ({ nginx }) => {
  // This is the default of the nginx in most distributions. With HTTP/1.1, each event gets through.
  const options = { http: 'proxy_http_version 1.0;' };
  const server = await startExpress(SSE);
  const { origin } = await nginx(passing(server), options);
  const { said } = await call(`${origin}/sse`, { flags: ['--timeout', '2500'] });
  expect(said).toContain('nginx, in front of the server, is buffering it');
  await expectWorking(
    `${(await nginx(passing(server, codeIn(said, 'proxy_')), options)).origin}/sse`,
  );

  const header = JSON.stringify(codeIn(said, 'X-Accel').split(': '));
  const telling = await startExpress(
    SSE.replace('const transport = new', `res.set(...${header}); $&`),
  );
  await expectWorking(`${(await nginx(passing(telling), options)).origin}/sse`);
});

test.for([
  ['a JSON response', 'enableJsonResponse: true', /nginx stopped waiting .* \(HTTP 504\)/],
  ['a stream', '', /through nginx, was cut after [\d.]+ s without data/],
])('a read timeout ends %s', async ([, option, cause], { nginx }) => {
  const server = await startExpress(STATELESS.replace('undefined', `undefined, ${option}`));
  const http = 'proxy_read_timeout 1s;';
  const { said } = await call(`${(await nginx(passing(server), { http })).origin}/mcp`, {
    ms: 2000,
  });
  expect(said).toMatch(cause);
  const fixed = await nginx(passing(server, codeIn(said, 'proxy_')), { http });
  await expectWorking(`${fixed.origin}/mcp`, { ms: 2000 });
});

test('nothing listens behind nginx', async ({ nginx }) => {
  const { origin } = await nginx(passing({ upstream: `http://127.0.0.1:${await unusedPort()}` }));
  const { said } = await call(`${origin}/mcp`);
  expect(said).toContain('The request from nginx to the server behind it failed (HTTP 502)');
});

test("a large body meets the limit of nginx, and then Express's", async ({ nginx }) => {
  const large = { text: 'x'.repeat(2_000_000) };
  const server = await startExpress(STATELESS);
  const first = await call(`${(await nginx(passing(server))).origin}/mcp`, large);
  expect(first.said).toContain('larger than nginx allows');
  const raised = codeIn(first.said, 'client_');
  const second = await call(`${(await nginx(passing(server, raised))).origin}/mcp`, large);
  expect(second.said).toContain("larger than Express's JSON parser allows");
  const fixed = await startExpress(
    STATELESS.replace('express.json()', codeIn(second.said, 'express.json')),
  );
  await expectWorking(`${(await nginx(passing(fixed, raised))).origin}/mcp`, large);
});

describe('a public host name', () => {
  const HOST = 'proxy_set_header Host $host;';
  const publicUrl = ({ port }) => `http://mcp.localhost:${port}/mcp`;

  test('is refused by the TypeScript SDK', async ({ nginx }) => {
    const guarded = (options = '') =>
      startExpress(STATELESS.replace('express()', `createMcpExpressApp({ ${options} })`));
    const { said } = await call(publicUrl(await nginx(passing(await guarded(), HOST))));
    expect(said).toContain('does not accept the host name mcp.localhost (HTTP 403)');
    const fixed = await guarded(codeIn(said, 'allowedHosts'));
    await expectWorking(publicUrl(await nginx(passing(fixed, HOST))));
  });

  test.for(['mcp-1', 'mcp-2'])('is refused by %s', async (sdk, { nginx, environment }) => {
    const python = await environment(sdk);
    const { said } = await call(publicUrl(await nginx(passing(await startPython(python), HOST))));
    expect(said).toContain('does not accept the host name mcp.localhost');
    const [imports, settings] = [codeIn(said, 'from '), codeIn(said, 'transport_security')];
    const fixed = await startPython(python, { imports, settings });
    await expectWorking(publicUrl(await nginx(passing(fixed, HOST))));
  });

  test('is refused by FastMCP, if its protection is on', async ({ nginx, environment }) => {
    const python = await environment('fastmcp-4');
    const guarded = (more = '') =>
      startPython(python, { settings: `host_origin_protection=True, ${more}` });
    const { said } = await call(publicUrl(await nginx(passing(await guarded(), HOST))));
    const fixed = await guarded(codeIn(said, 'allowed_hosts'));
    await expectWorking(publicUrl(await nginx(passing(fixed, HOST))));
  });
});

describe('a header that nginx drops', () => {
  test.for([
    ['proxy_set_header Mcp-Session-Id "";', 'The Mcp-Session-Id header was sent, but'],
    ['proxy_hide_header Mcp-Session-Id;', 'came with no Mcp-Session-Id header'],
    ['proxy_set_header Accept "";', 'The Accept header was sent, but'],
  ])('%s', async ([directive, cause], { nginx, environment }) => {
    const server = await startPython(await environment('mcp-1'));
    const { said } = await call(`${(await nginx(passing(server, directive))).origin}/mcp`);
    expect(said).toContain(cause);
  });

  test('Mcp-Method, though the legacy era still works', async ({ nginx, environment }) => {
    const server = await startPython(await environment('mcp-2'));
    const { origin } = await nginx(passing(server, 'proxy_set_header Mcp-Method "";'));
    expect(await call(`${origin}/mcp`)).toMatchObject({
      worked: true,
      said: expect.stringContaining('Mcp-Method was sent, but'),
    });
  });

  test('one with an underscore', async ({ nginx }) => {
    const guard =
      'app.use((req, res, next) => (req.headers.api_key ? next() : res.sendStatus(401)));';
    const server = await startExpress(STATELESS.replace('app.post', `${guard} $&`));
    const flags = ['--header', 'api_key: sesame'];
    const { said } = await call(`${(await nginx(passing(server))).origin}/mcp`, { flags });
    const fixed = await nginx(passing(server), { http: codeIn(said, 'underscores') });
    await expectWorking(`${fixed.origin}/mcp`, { flags });
  });
});

describe('a path prefix', () => {
  const prefixed = (server) => passing(server, 'proxy_buffering off;', '/tools/echo/');

  test('is missing from the endpoint event of the TypeScript SDK', async ({ nginx }) => {
    const { origin } = await nginx(prefixed(await startExpress(SSE)));
    const { said } = await call(`${origin}/tools/echo/sse`);
    expect(said).toContain('lacks the prefix /tools/echo');
    const source = SSE.replace("new SSEServerTransport('/messages', res)", codeIn(said, 'new SSE'));
    await expectWorking(
      `${(await nginx(prefixed(await startExpress(source)))).origin}/tools/echo/sse`,
    );
  });

  test.for(['mcp-1', 'mcp-2'])(
    'is missing from that of %s',
    async (sdk, { nginx, environment }) => {
      const python = await environment(sdk);
      const app = 'app = mcp.sse_app()';
      const { origin } = await nginx(prefixed(await startPython(python, { app })));
      const { said } = await call(`${origin}/tools/echo/sse`);
      expect(said).toContain('lacks the prefix /tools/echo');
      const fixed = await startPython(python, {
        app,
        flags: codeIn(said, '--root-path').split(' '),
      });
      await expectWorking(`${(await nginx(prefixed(fixed))).origin}/tools/echo/sse`);
    },
  );

  test('is missing from a redirect', async ({ nginx, environment }) => {
    const python = await environment('mcp-2');
    const app = 'app = mcp.streamable_http_app()';
    const behind = (server) => nginx(passing(server, 'proxy_set_header Host $http_host;', '/api/'));
    const { said } = await call(
      `${(await behind(await startPython(python, { app }))).origin}/api/mcp/`,
    );
    expect(said).toContain('loses the prefix /api');
    await expectWorking(addressIn(said));
    const fixed = await startPython(python, { app, flags: codeIn(said, '--root-path').split(' ') });
    await expectWorking(`${(await behind(fixed)).origin}/api/mcp/`);
  });
});

test.for([
  ['https', 'proxy_set_header Host $http_host;'],
  ['https and the host', 'proxy_redirect off;'],
])('a redirect behind TLS loses %s', async ([lost, faulty], { nginx, environment }) => {
  const server = await startPython(await environment('mcp-1'));
  const behindTls = async (directives: string) => {
    const { origin, caFile } = await nginx(passing(server, directives), { tls: true });
    return [`${origin}/mcp/`, { flags: ['--ca-file', caFile] }] as const;
  };
  const [url, trust] = await behindTls(faulty);
  const { said } = await call(url, trust);
  expect(said).toContain(`loses ${lost} `);
  await expectWorking(addressIn(said), trust);
  const directives = said.match(/proxy_set_header [^`]+/g).join(' ');
  await expectWorking(...(await behindTls(faulty + directives)));
  expect((await call(url.replace('https', 'http'))).said).toContain('takes only HTTPS');
});

describe('two replicas', () => {
  const BALANCED = passing(
    { upstream: 'http://replicas' },
    'proxy_buffering off; proxy_set_header Host $http_host;',
  );
  const upstream = (replicas, method = '') =>
    `upstream replicas { ${method} ${replicas.map(({ port }) => `server 127.0.0.1:${port};`).join(' ')} }`;

  test.for([
    ['Streamable HTTP', STATEFUL, '/mcp'],
    ['HTTP+SSE', SSE, '/sse'],
  ])('of %s, behind a balancer that is not sticky', async ([, source, path], { nginx }) => {
    const replicas = [await startExpress(source), await startExpress(source)];
    const { said } = await call(
      (await nginx(BALANCED, { http: upstream(replicas) })).origin + path,
    );
    expect(said).toContain('reach different instances of the server behind nginx');
    const fixed = await nginx(BALANCED, { http: upstream(replicas, codeIn(said, 'ip_hash')) });
    await expectWorking(fixed.origin + path);
  });

  test.for(['mcp-1', 'mcp-2'])(
    'of %s work once they are stateless',
    async (sdk, { nginx, environment }) => {
      const python = await environment(sdk);
      const balanced = async (settings = '') => {
        const replicas = [
          await startPython(python, { settings }),
          await startPython(python, { settings }),
        ];
        return `${(await nginx(BALANCED, { http: upstream(replicas) })).origin}/mcp`;
      };
      const legacy = { flags: ['--protocol', 'legacy'] };
      const { said } = await call(await balanced(), legacy);
      expect(said).toContain('reach different instances');
      await expectWorking(await balanced(codeIn(said, 'stateless_http')), legacy);
    },
  );

  test('behind a balancer that is sticky by cookie work here, but not in the official client', async ({
    nginx,
  }) => {
    const replicas = [await startExpress(STATEFUL), await startExpress(STATEFUL)];
    const { origin } = await nginx(
      'location / { proxy_pass http://$replica; add_header Set-Cookie "route=$upstream_addr; Path=/" always; }',
      {
        http: `${upstream(replicas)} map $cookie_route $replica { "" replicas; default $cookie_route; }`,
      },
    );
    const { worked, said } = await call(`${origin}/mcp`);
    expect([worked, said]).toEqual([true, expect.stringContaining('sets the cookie route')]);

    const transport = new StreamableHTTPClientTransport(new URL(`${origin}/mcp`));
    await expect(new Client({ name: 'host', version: '1' }).connect(transport)).rejects.toThrow(
      'Session not found',
    );
    const fixed = await nginx(BALANCED, { http: upstream(replicas, codeIn(said, 'ip_hash')) });
    await expectWorking(`${fixed.origin}/mcp`);
  });
});

test("nginx's own refusals are told from the server's", async ({ nginx }) => {
  const { origin } = await nginx(`
    location /denied { deny all; }
    location /basic { auth_basic "staff"; auth_basic_user_file /dev/null; }
    location /mcp { return 302 /oauth2/start?rd=$uri; }`);
  const { said } = await call(`${origin}/denied`);
  expect(said).toContain('refused by nginx');
  expect(said).not.toContain('mcp-inspect login');
  expect((await call(`${origin}/basic`)).said).toContain('asks for a user name and password');
  expect((await call(`${origin}/mcp`)).said).toContain('redirected to a sign-in page');
});
