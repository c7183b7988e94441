// The HTTP wiring of servers on the official SDKs: what is right passes, and each mistake's fix works.
import { describe, expect } from 'vitest';
import { runCli } from '../support/cli';
import { modernHandler, serve } from '../support/http-servers';
import { run } from '../support/installs';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';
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

async function httpProblemsOf(url: string) {
  const { stdout } = await runCli(['check', url, '--json'], defer);
  const { steps, problems } = JSON.parse(stdout);
  expect(steps.filter(({ status }) => status !== 'passed')).toEqual([]);
  return problems.filter(({ rule }) => rule.startsWith('http-'));
}

describe('no HTTP rule fires on', () => {
  test.for([
    ['stateless', STATELESS, '/mcp'],
    ['stateful', STATEFUL, '/mcp'],
    ['HTTP+SSE', SSE, '/sse'],
  ])('a %s TypeScript server', async ([, source, path]) => {
    expect(await httpProblemsOf((await startExpress(source)).upstream + path)).toEqual([]);
  });

  test('a server of the TypeScript SDK 2, in both eras', async () => {
    expect(await httpProblemsOf((await serve(modernHandler(), defer)).origin)).toEqual([]);
  });

  test.for([
    ['mcp-1', 'streamable-http', ''],
    ['mcp-1', 'streamable-http', 'stateless_http=True, json_response=True'],
    ['mcp-1', 'sse', ''],
    ['mcp-2', 'streamable-http', ''],
    ['mcp-2', 'streamable-http', 'stateless_http=True, json_response=True'],
    ['fastmcp-2', 'streamable-http', 'stateless_http=True'],
    ['fastmcp-3', 'streamable-http', 'stateless_http=True'],
    ['fastmcp-4', 'streamable-http', 'stateless_http=True'],
  ])('%s over %s %s', async ([sdk, transport, settings], { need }) => {
    const { python } = await need(() => pythonEnvironment(sdk));
    const { upstream } = await startPython({ sdk, python }, { transport, settings });
    expect(await httpProblemsOf(upstream + (transport === 'sse' ? '/sse' : '/mcp'))).toEqual([]);
  });
});

describe('in Express', () => {
  const madeOnce = (generator: string) => `
    const app = express();
    app.use(express.json());
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: ${generator} });
    await createServer().connect(transport);
    app.all('/mcp', (req, res) => transport.handleRequest(req, res, req.body));`;

  // The fix for each of the next four mistakes gives STATELESS, which passes above.
  test('one stateless transport for every request', async () => {
    const { upstream, log } = await startExpress(madeOnce('undefined'));
    const { said } = await call(`${upstream}/mcp`);
    expect(said).toContain('answered the first request, and fails each later one');
    expect(said).toContain('inside the request handler');
    expect((await call(`${upstream}/mcp`)).said).toContain(
      'one stateless StreamableHTTPServerTransport',
    );
    expect(log()).toBe('');
  });

  test('one stateful transport for every client', async () => {
    const { upstream } = await startExpress(madeOnce('randomUUID'));
    const { said } = await call(`${upstream}/mcp`).then(() => call(`${upstream}/mcp`));
    expect(said).toContain('one transport for all clients');
  });

  test('one McpServer for every transport', async () => {
    const shared = `const server = createServer(); ${STATELESS.replace('createServer()', 'server')}`;
    const { said } = await call(`${(await startExpress(shared)).upstream}/mcp`);
    expect(said).toContain('Create the McpServer inside the request handler');
  });

  test('a new stateful transport for each request', async () => {
    const { upstream } = await startExpress(STATELESS.replace('undefined', 'randomUUID'));
    const { said } = await call(`${upstream}/mcp`);
    expect(said).toContain('does not know the session that it has just opened');
    expect(STATELESS).toContain(codeIn(said, 'sessionIdGenerator'));
  });

  test.for([
    ['HTTP+SSE', SSE, '/sse'],
    ['Streamable HTTP', STATELESS, '/mcp'],
  ])('a parsed body that is not passed on, over %s', async ([, source, path]) => {
    const faulty = source.replace(', req.body', '');
    const { said } = await call((await startExpress(faulty)).upstream + path);
    const fixed = faulty.replace(
      /transport\.handle\w+\(req, res\)/,
      codeIn(said, 'transport.handle'),
    );
    await expectWorking((await startExpress(fixed)).upstream + path);
  });

  test('no route for the GET of a live session', async () => {
    const faulty = STATEFUL.replace('app.all', 'app.post');
    const [{ detail, fix }] = await httpProblemsOf(`${(await startExpress(faulty)).upstream}/mcp`);
    expect(detail).toContain('live session got 404');
    const { upstream } = await startExpress(faulty + codeIn(fix, 'app.get'));
    expect(await httpProblemsOf(`${upstream}/mcp`)).toEqual([]);
  });
});

test.for(['mcp-1', 'mcp-2', 'fastmcp-4'])('a body over the limit of %s', async (sdk, { need }) => {
  const { python } = await need(() => pythonEnvironment(sdk));
  const large = { text: 'x'.repeat(5_000_000) };
  const { said } = await call(`${(await startPython({ sdk, python })).upstream}/mcp`, large);
  const settings = codeIn(said, 'max_request');
  const app = sdk === 'fastmcp-4' ? `app = mcp.http_app(${settings})` : '';
  const fixed = await startPython({ sdk, python }, { settings, app });
  await expectWorking(`${fixed.upstream}/mcp`, large);
});

describe.each(['mcp-1', 'mcp-2'])('in %s', (sdk) => {
  test('a mounted app whose lifespan does not run', async ({ need }) => {
    const { python } = await need(() => pythonEnvironment(sdk));
    const mounted = (argument = '') =>
      startPython(
        { sdk, python },
        {
          imports: 'from starlette.applications import Starlette',
          app: `mcp_app = mcp.streamable_http_app()\napp = Starlette(${argument})\napp.mount("/", mcp_app)`,
        },
      );
    const { upstream, log } = await mounted();
    const { said } = await call(`${upstream}/mcp`);
    expect(log()).toContain(/If the log says "(.*?)"/.exec(said)[1]);
    await expectWorking(`${(await mounted(codeIn(said, 'lifespan='))).upstream}/mcp`);
  });

  test('the client cannot read a response with a byte order mark', async ({ need }) => {
    const { python } = await need(() => pythonEnvironment(sdk));
    const result = {
      protocolVersion: '2025-11-25',
      capabilities: {},
      serverInfo: { name: 's', version: '1' },
    };
    const { origin } = await serve(async (request, response) => {
      const { id } = JSON.parse((await request.toArray()).join('') || '{}');
      if (id === undefined) return response.writeHead(request.method === 'POST' ? 202 : 405).end();
      const mark = request.url === '/marked' ? '\uFEFF' : '';
      response.setHeader('content-type', 'application/json');
      response.end(mark + JSON.stringify({ jsonrpc: '2.0', id, result }));
    }, defer);
    const client = `
import anyio, sys
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
async def main():
    async with streamable_http_client(sys.argv[1]) as streams, ClientSession(*streams[:2]) as session:
        with anyio.fail_after(3):
            await session.initialize()
anyio.run(main)`;
    expect((await run([python, '-c', client, `${origin}/plain`])).code).toBe(0);
    expect(await run([python, '-c', client, `${origin}/marked`])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Invalid JSON'),
    });
  });
});
