import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import { copiesOf } from '@/lib/copy/copies';
import { parseJson } from '@/lib/json/text';
import { createEchoServer } from '../servers/echo-tools';
import { connect, defer } from '../support/connect';
import { legacyHandler, serve } from '../support/http-servers';
import { CLI, nodeProjectWith, sdkServer } from '../support/paths';
import { hasPython, MODERN_PYTHON, NO_PYTHON, PYTHON } from '../support/python';

const SECRET = 'sk-very-secret';
const ARGUMENTS = {
  region: '杭州',
  text: `it's "$(exit 1)" \`id\` \\ ! \n 😀 */ @file`,
  nested: { list: [true, null, 2.5], 'odd key': {} },
};
const hasCurl = spawnSync('sh', ['-c', 'curl --version']).status === 0;

/** Refuses a request without the key. */
async function guarded(handler, path: string) {
  const { origin } = await serve((request, response) => {
    if (request.headers['x-api-key'] === SECRET) handler(request, response);
    else response.writeHead(400).end();
  }, defer);
  return connect([origin + path], { headers: { 'X-Api-Key': SECRET } });
}
const started = (protocol) => connect([sdkServer('echo')], { protocol, env: { API_KEY: SECRET } });

async function copyOf(format: string, connecting) {
  const { connection, listed } = await connecting;
  await listed();
  const copies = copiesOf(connection.snippet('tools/call', { name: 'echo', arguments: ARGUMENTS }));
  expect(JSON.stringify(copies)).not.toContain(SECRET);
  return { connection, text: copies.find((copy) => copy.format === format)?.text };
}

async function expectEcho(command: string[], file: string, text: string) {
  const cwd = nodeProjectWith({ [file]: text }, defer);
  const env = { ...process.env, API_KEY: SECRET, MCP_X_API_KEY: SECRET, PYTHONUTF8: '1' };
  const { stdout } = await promisify(execFile)(command[0], [...command.slice(1), file], {
    cwd,
    env,
  });
  expect(stdout).toContain(JSON.stringify(JSON.stringify(ARGUMENTS)));
}

describe.each([
  ['stdio', false, () => started('legacy')],
  ['modern stdio', true, () => started('modern')],
  ['Streamable HTTP', false, () => guarded(legacyHandler(createEchoServer.legacy), '/mcp')],
  ['HTTP+SSE', false, () => guarded(legacyHandler(createEchoServer.legacy), '/sse')],
  [
    'modern HTTP',
    true,
    () => guarded(toNodeHandler(createMcpHandler(createEchoServer.modern)), '/'),
  ],
])('over %s, the call is made by', (name, isModern, open) => {
  test('the JSON-RPC', async () => {
    const { connection, text } = await copyOf('JSON-RPC', open());
    const row = await connection.sendByHand(text);
    await expect.poll(() => connection.trace.history.row(row).answer).toBeDefined();
    const { raw } = connection.trace.event(connection.trace.history.row(row).answer);
    expect(JSON.parse(JSON.parse(raw).result.content[0].text)).toEqual(ARGUMENTS);
  });

  test.skipIf(process.platform === 'win32')('the mcp-inspect command', async () => {
    const { text } = await copyOf('mcp-inspect', open());
    const npx = `npx() { shift; MCP_INSPECT_HOME=state '${process.execPath}' '${CLI}' "$@" --json; }`;
    await expectEcho(['sh'], 'call.sh', `${npx}\n${text}`);
  });

  test('the TypeScript', { tags: 'extended' }, async () => {
    const { text } = await copyOf('TypeScript', open());
    await expectEcho([process.execPath, '--import', 'tsx'], 'client.mts', text);
  });

  test('the Python', { tags: 'extended' }, async ({ skip }) => {
    skip(!hasPython, NO_PYTHON);
    const { text } = await copyOf('Python', open());
    for (const python of isModern ? [MODERN_PYTHON] : [PYTHON, MODERN_PYTHON])
      await expectEcho([python], 'client.py', text);
  });

  if (name.endsWith(' HTTP')) {
    test('the curl command', async ({ skip }) => {
      skip(!hasCurl, 'Skipped: this test needs sh and curl.');
      await expectEcho(['sh'], 'call.sh', (await copyOf('curl', open())).text);
    });
  }
});

test('digits are kept, and what a client adds by itself is left out', async () => {
  const { connection } = await started('legacy');
  const params = parseJson(
    '{"name":"echo","arguments":{"n":9007199254740993},"_meta":{"progressToken":4}}',
  );
  const copies = copiesOf(connection.snippet('tools/call', params));
  expect(copies.map(({ format }) => format)).toEqual([
    'JSON-RPC',
    'mcp-inspect',
    'mcp-inspect (PowerShell)',
    'TypeScript',
    'Python',
  ]);
  for (const { text } of copies) {
    expect(text).toContain('9007199254740993');
    expect(text).not.toContain('progressToken');
  }
  expect(copies[3].text).toContain('JavaScript rounds this');
});

test('the command uses key=value only where that reads back exactly', async () => {
  const { connection, listed } = await started('legacy');
  await listed();
  const copy = (method, params) =>
    copiesOf(connection.snippet(method, params))[1].text.replace(
      /^#.*npx mcp-inspect (\w+) .*echo\.mjs'?(.*) -e .*\n$/s,
      '$1$2',
    );
  expect(copy('tools/call', { name: 'echo', arguments: { region: '10001', n: 1 } })).toBe(
    'call echo region=10001 n=1',
  );
  expect(copy('tools/call', { name: 'echo', arguments: { n: '1' } })).toBe(
    `call echo --args '{"n":"1"}'`,
  );
  expect(copy('tools/call', { name: 'unlisted' })).toBe(`send tools/call '{"name":"unlisted"}'`);
  expect(copy('prompts/get', { name: 'p', arguments: { 城市: 'a b' } })).toBe(
    "prompt p '城市=a b'",
  );
  expect(copy('resources/read', { uri: 'n://a' })).toBe('read n://a');
});
