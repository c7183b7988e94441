import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { stringifyJson } from '@/lib/json/text';
import { anyJson, anyText, nestedArrays, runs } from '@/tests/support/arbitraries';
import { connect, defer, faulty } from '@/tests/support/connect';
import { legacyHandler, serve } from '@/tests/support/http-servers';
import { projectWith } from '@/tests/support/paths';
import { expectTranslated } from '@/tests/support/chinese';
import { Config } from './config-file';
import { listConfig } from './host-configs';

vi.stubEnv('MCP_TEST_KEY', 'sk-1');
const URL = 'http://localhost:1/mcp';
const COMMAND = { target: { kind: 'command', command: 'uv', args: ['run', 'a.py'] } };
const ENTRY = '{ "command": "uv", "args": ["run", "a.py"] }';

function read(file: string, content: string | object, name?: string, inputs = {}) {
  const text =
    typeof content === 'string' ? content : JSON.stringify({ mcpServers: { a: content } });
  const folder = projectWith({ [file]: text }, defer);
  const { spec, notes } = new Config({ path: join(folder, file) }).server(name, inputs);
  expectTranslated(...notes);
  return { folder, spec: { ...spec, origin: undefined }, notes };
}

test.each([
  ['the usual shape', `{"mcpServers":{"a":${ENTRY}}}`],
  [
    'a BOM, comments, a trailing comma and CRLF',
    `\uFEFF// mine\r\n{\r\n\r\n"servers":{"a":${ENTRY},/* 旧 */},}\r\n`,
  ],
  ["an editor's settings", `{"editor.fontSize":12,"mcp":{"servers":{"a":${ENTRY}}}}`],
  ['a repeated key', `{"tabSize":2,"tabSize":4,"servers":{"a":{},"a":${ENTRY}}}`],
  ['entries without their root key', `{"a":${ENTRY}}`],
  ['one entry, cut out with its name', `"a": ${ENTRY},`],
  ['one entry alone', ENTRY],
  ['a Markdown block', `\`\`\`json\n"a": ${ENTRY}\n\`\`\`\n`],
  ['a whole line as the command', '{"command":"uv run a.py","transportType":"stdio","env":null}'],
  [
    "this project's part of a user's file",
    JSON.stringify({ projects: { [process.cwd()]: { mcpServers: { a: JSON.parse(ENTRY) } } } }),
  ],
])('%s', (_, text) => {
  expect(read('mcp.json', text).spec).toEqual(COMMAND);
});

test.each([
  ['mcp.json', { url: URL }, {}],
  ['mcp.json', { baseUrl: URL, type: 'streamableHttp', isActive: true }, { transport: 'http' }],
  [
    'mcp_config.json',
    { serverUrl: URL, type: 'sse', headers: { N: 4, Unset: null } },
    { transport: 'sse', headers: { N: '4' } },
  ],
  ['cline_mcp_settings.json', { url: URL, timeout: '34' }, { timeoutMs: 34_000 }],
  ['cline_mcp_settings.json', { url: URL, timeout: 3_600_000 }, { timeoutMs: 2 ** 31 - 1 }],
  [
    '.gemini/settings.json',
    { httpUrl: URL, timeout: 34, headers: { K: '$MCP_TEST_KEY' } },
    { transport: 'http', timeoutMs: 34, headers: { K: 'sk-1' } },
  ],
  [
    'config.toml',
    `[mcp_servers.a]\r\nurl = "${URL}"\r\nbearer_token_env_var = "MCP_TEST_KEY"\r\ntool_timeout_sec = 2\r\n`,
    { timeoutMs: 2000, startTimeoutMs: 10_000, headers: { Authorization: 'Bearer sk-1' } },
  ],
])('%s: %j', (file, entry, settings) => {
  expect(read(file, entry).spec).toEqual({ target: { kind: 'url', url: URL }, ...settings });
});

test.each([
  ['no type', (url: string) => ({ url }), 'http'],
  ['the type streamableHttp', (url: string) => ({ url, type: 'streamableHttp' }), 'http'],
  ['a timeout in quotes', (url: string) => ({ url, timeout: '34' }), 'http'],
  [
    'a transportType',
    () => ({ command: process.execPath, args: faulty('healthy'), transportType: 'stdio' }),
    'stdio',
  ],
])('an entry with %s connects', async (_, entryFor, transport) => {
  const { origin } = await serve(legacyHandler(), defer);
  const { spec } = read('mcp.json', entryFor(`${origin}/mcp`));
  expect((await connect([origin], spec)).state).toMatchObject({
    status: 'Connected',
    handshake: { transport },
  });
});

test("Codex's timeout for a call does not cut the start short", async () => {
  const args = JSON.stringify(faulty('starts-slowly'));
  const toml = `[mcp_servers.a]\ncommand = '${process.execPath}'\nargs = ${args}\ntool_timeout_sec = 1`;
  const { spec } = read('config.toml', toml);
  expect((await connect(['--demo'], spec)).state.status).toBe('Connected');
});

test('a saved file keeps its arguments, environment and folder', () => {
  const entry = { file: 'a.py', args: ['-v'], env: { K: '${MCP_TEST_KEY}' }, cwd: homedir() };
  expect(read('servers.json', entry).spec).toEqual({
    target: { kind: 'file', path: 'a.py', args: ['-v'] },
    env: { K: 'sk-1' },
    cwd: homedir(),
  });
});

test('a Windows path whose backslash became an escape is named', () => {
  expect(read('mcp.json', '{"command":"uv","args":["E:\\new"]}').notes).toEqual([
    expect.stringMatching(/"E:\\new".*Write each backslash twice/),
  ]);
});

test('a timeout of no known host is left unused, and that is said', () => {
  const { spec, notes } = read('mcp.json', { url: URL, timeout: '34' });
  expect([spec.timeoutMs, notes]).toEqual([
    undefined,
    [expect.stringContaining('its unit depends on the host')],
  ]);
});

test("variables are filled in, and a project's server starts in its project", () => {
  const args = [
    '${workspaceFolder}',
    '${userHome}',
    '${env:MCP_TEST_KEY}',
    '${input:token}',
    '$HOME',
    80,
  ];
  const { folder, spec } = read('.vscode/mcp.json', { command: 'uv', args }, 'a', { token: 't' });
  expect(spec).toMatchObject({
    cwd: folder,
    target: { args: [folder, homedir(), 'sk-1', 't', '$HOME', '80'] },
  });
  expect(
    read('claude_desktop_config.json', { command: 'uv', args: ['${X}'] }).spec.target.args,
  ).toEqual(['${X}']);
  for (const file of ['mcp.json', '.mcp.json'])
    expect(read(file, { command: '${MCP_UNSET:-x}' }).spec.target.command).toBe('x');
});

test.each([
  ['${env:MCP_UNSET}', 'the variable MCP_UNSET, which is not set'],
  ['${input:token}', '--input token=VALUE'],
  ['${command:pick}', 'Only its host'],
])('%s is named', (variable, message) => {
  expect(() => read('mcp.json', { command: 'uv', env: { K: variable } })).toThrow(message);
});

test('a key that looks like a slip is named', () => {
  expect(
    read('mcp.json', { command: 'uv', arg: [], environment: {}, disabled: false }).notes,
  ).toEqual([
    expect.stringContaining('"arg" is not used. Did you mean "args"?'),
    expect.stringContaining('Did you mean "env"?'),
  ]);
});

test('a broken entry names its line, and the others work', () => {
  const text = `{"mcpServers":{\n"good":${ENTRY},\n"bad":{"command":"uv","args":"run"}}}`;
  expect(read('mcp.json', text, 'good').spec).toEqual(COMMAND);
  expect(() => read('mcp.json', text, 'bad')).toThrow(
    /mcp\.json:3: The server "bad": args: .*array/,
  );
  expect(() => read('mcp.json', text, 'godo')).toThrow('Did you mean good?');
  expect(() => read('mcp.json', text)).toThrow('Pick one with --server: good, bad');
});

test('a file that is no config, or is broken, says so without quoting it', () => {
  expect(() => read('package.json', '{"name":"x"}')).toThrow('names no server');
  expect(() => read('config.toml', '[mcp_servers.a]\nkey = sk-secret')).toThrow(
    /config\.toml:2:\d+: (?!.*secret)/s,
  );
});

test.each([
  ['JSON', `{"servers":{"a":{"command":"uv","args":${nestedArrays(100_000)}}}}`],
  ['TOML arrays', `[mcp_servers.a]\ncommand = "uv"\nargs = ${nestedArrays(600)}`],
  ['TOML keys', `[mcp_servers.a]\ncommand = "uv"\nenv${'.a'.repeat(20_000)} = 1`],
])('%s nested past the limit is refused in words', (_, text) => {
  expect(listConfig({ text }).fault).toContain('limit of 512 levels');
});

test('any text, or any entry, is read or refused in words', () => {
  const entry = fc.dictionary(
    fc.constantFrom(
      'command',
      'url',
      'args',
      'env',
      'headers',
      'cwd',
      'type',
      'timeout',
      'envFile',
      'file',
      'transport',
      'environment',
      'env_vars',
      'env_http_headers',
    ),
    anyJson,
  );
  const texts = fc.oneof(
    anyText,
    anyText.map((text) => `[mcp_servers.a]\n${text}`),
    fc
      .tuple(fc.constantFrom('servers', 'mcp', 'context_servers', 'mcp_servers'), entry)
      .map(([root, a]) => stringifyJson({ [root]: { a } })),
  );
  fc.assert(
    fc.property(texts, (text) => {
      expect(() => listConfig({ text })).not.toThrow();
    }),
    runs(500),
  );
});
