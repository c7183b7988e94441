import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { entryFromSpec } from '@/lib/target/saved-entry';
import { formFromSpec, specFromForm } from '@/lib/target/spec-form';
import { connect, defer } from '@/tests/support/connect';
import { legacyHandler, serve } from '@/tests/support/http-servers';
import { projectWith } from '@/tests/support/paths';
import { expectTranslated } from '@/tests/support/chinese';
import { Config } from './config-file';
import { hostConfigPaths } from './config-places';
import { listConfig } from './host-configs';

vi.stubEnv('MCP_SET', 'v');
const URL = 'http://localhost:1/mcp';
const CLINE = 'cline_mcp_settings.json';
const GEMINI = '.gemini/settings.json';
const QWEN = '.qwen/settings.json';
const VS_CODE = '.vscode/mcp.json';
const ROOTS = {
  [VS_CODE]: 'servers',
  'opencode.json': 'mcp',
  '.zed/settings.json': 'context_servers',
};

function open(file: string, config: string | object, files = {}) {
  const text = typeof config === 'string' ? config : JSON.stringify(config);
  const folder = projectWith({ [file]: text, ...files }, defer);
  return { folder, path: join(folder, file) };
}

function read(file: string, entry: string | object, files = {}) {
  const config =
    typeof entry === 'string' ? entry : { [ROOTS[file] ?? 'mcpServers']: { a: entry } };
  const { folder, path } = open(file, config, files);
  const { spec, notes } = new Config({ path }).server(undefined);
  const faults = spec.origin.faults?.map(({ detail, fix }) => `${detail} ${fix}`).join('\n');
  expectTranslated(...notes, faults);
  return { folder, spec, notes: notes.join('\n'), faults };
}

const UV = { command: 'uv', args: ['tool'], env: { K: 'x' } };

test.each([
  ['Cline', CLINE, { transport: { type: 'stdio', ...UV }, timeout: 34 }],
  [
    'opencode',
    'opencode.json',
    { type: 'local', command: ['uv', 'tool'], environment: UV.env, timeout: 34_000 },
  ],
  ['Zed', '.zed/settings.json', { source: 'custom', ...UV, timeout: 34 }],
  [
    'Zed',
    '.zed/settings.json',
    { command: { path: 'uv', args: UV.args, env: UV.env, timeout: 34 } },
  ],
  ['Qwen Code', QWEN, { ...UV, timeout: 34_000 }],
])("%s's own shape is read, shown and masked", (host, file, entry) => {
  expect(read(file, entry)).toMatchObject({
    spec: {
      target: { command: 'uv', args: ['tool'] },
      env: UV.env,
      timeoutMs: 34_000,
      origin: { name: 'a', host },
    },
    notes: '',
    faults: undefined,
  });
  expect(listConfig({ text: JSON.stringify({ a: entry }) }).servers).toMatchObject([
    { command: 'uv tool', settings: ['K=***'], fault: undefined },
  ]);
});

test("a pasted config's root key tells its host, and another host's `mcp` settings are no servers", () => {
  const mcp = { a: { type: 'remote', url: URL, enabled: false }, b: { enabled: true } };
  expect(listConfig({ text: JSON.stringify({ mcp }) })).toMatchObject({
    host: 'opencode',
    servers: [{ isDisabled: true }, { fault: expect.stringContaining('another config') }],
  });
  expect(
    listConfig({ text: '{"context_servers":{"a":{"settings":{}}}}' }).servers[0].fault,
  ).toContain('Zed extension');
  expect(listConfig({ text: '{"mcp":{"allowed":["a"],"discovery":{"on":true}}}' }).servers).toEqual(
    [],
  );
});

test("the new hosts' files are found, and a user's file is no project's", () => {
  const files = ['opencode/opencode.jsonc', 'zed/settings.json'];
  const text = JSON.stringify({ mcp: { a: { type: 'local', command: ['uv'] } } });
  const folder = projectWith(Object.fromEntries(files.map((file) => [file, text])), defer);
  vi.stubEnv('XDG_CONFIG_HOME', folder);
  expect(hostConfigPaths()).toEqual(
    expect.arrayContaining(files.map((file) => join(folder, file))),
  );
  expect(new Config({ path: join(folder, files[0]) }).server('a').spec.cwd).toBeUndefined();
  const { spec, folder: project } = read('.opencode/opencode.json', text);
  expect(spec.cwd).toBe(project);
});

test.each([
  [GEMINI, 'pa$word', 'pa', 'a $ and the word after it as a variable'],
  [GEMINI, 'pa\\$word', 'pa$word', ''],
  [GEMINI, '${MCP_UNSET:-x}$MCP_SET', 'xv', ''],
  [QWEN, '$MCP_UNSET', '$MCP_UNSET', 'is not set, so Qwen Code passes it on as text'],
  [QWEN, 'pa$word', 'pa$word', ''],
  [VS_CODE, '${env:MCP_UNSET}', '', 'MCP_UNSET is not set, so VS Code leaves it empty'],
  [VS_CODE, '${MCP_SET}', '${MCP_SET}', 'Write ${env:MCP_SET} in its place'],
  ['.mcp.json', '${env:MCP_SET}', '${env:MCP_SET}', 'Write ${MCP_SET} in its place'],
  ['claude_desktop_config.json', '$MCP_SET', '$MCP_SET', 'Write the value in its place'],
  ['opencode.json', '{env:MCP_SET}:{file:key.txt}', 'v:from a file', ''],
  ['opencode.json', '${env:MCP_SET}', '$v', 'Remove the $'],
])('%s makes of %s: %s', (file, written, value, note) => {
  const entry = { url: URL, headers: { K: written } };
  const { spec, notes } = read(file, entry, { 'key.txt': 'from a file\n' });
  expect(spec.headers.K).toBe(value);
  expect(notes).toEqual(note && expect.stringContaining(note));
});

test('VS Code appends PATH and expands ~, and another host does neither', () => {
  const entry = { command: 'uv', args: ['~/a', '~b'], env: { PATH: '/opt' } };
  expect(read(VS_CODE, entry)).toMatchObject({
    spec: {
      target: { args: [`${homedir()}/a`, '~b'] },
      env: { PATH: `${process.env.PATH}${delimiter}/opt` },
    },
    notes: '',
  });
  expect(read(CLINE, entry)).toMatchObject({
    spec: { target: { args: entry.args }, env: entry.env },
    notes: expect.stringContaining('Cline does not expand the ~ in args'),
  });
});

test('Gemini CLI drops PYTHONPATH', () => {
  const { spec, notes } = read(GEMINI, { command: 'uv', env: { PYTHONPATH: 'src', K: 'x' } });
  expect([spec.env, notes]).toEqual([{ K: 'x' }, expect.stringContaining('PYTHONPATH')]);
});

test('Codex passes on only the variables that are named, and does without unset ones', () => {
  const toml = (lines) => read('config.toml', `[mcp_servers.a]\n${lines}`);
  const started = toml(
    'command = "uv"\nenv_vars = ["MCP_UNSET", { name = "MCP_SET" }]\nstartup_timeout_ms = 5',
  );
  expect(started.spec).toMatchObject({ cleanEnv: true, env: { MCP_SET: 'v' }, startTimeoutMs: 5 });
  expect(started.notes).toContain('MCP_UNSET is not set');
  const dialled = toml(`url = "${URL}"\nenv_http_headers = { A = "MCP_UNSET", B = "MCP_SET" }`);
  expect([dialled.spec.headers, dialled.notes]).toEqual([
    { B: 'v' },
    expect.stringContaining('the header A is not sent'),
  ]);
  expect(() => toml(`url = "${URL}"\nbearer_token_env_var = "MCP_UNSET"`)).toThrow('not set');
});

test.each([
  [
    CLINE,
    { command: 'uv', env: { K: '${env:MCP_SET}' } },
    "Cline's CLI does not fill in ${env:MCP_SET}",
  ],
  [CLINE, { type: 'http', url: URL }, 'Write "type": "streamableHttp"'],
  [CLINE, { command: '~/bin/uv' }, 'does not expand the ~ in "command"'],
  [GEMINI, { transport: { command: 'uv' } }, 'does not accept an object as "transport"'],
  [GEMINI, { command: ['uv', 'run'] }, 'does not accept a list'],
  ['opencode.json', { command: 'uv' }, 'Write "type": "local"'],
  [VS_CODE, '{"mcpServers":{"a":{"command":"uv"}}}', 'Move the entry under "servers"'],
  ['config.toml', '[mcp_servers."天气"]\ncommand = "uv"', 'refuses the server name "天气"'],
])('%s would fail with %j', (file, entry, fault) => {
  expect(read(file, entry).faults).toContain(fault);
});

test("a variable is no fault in the file that only Cline's extension reads", () => {
  expect(read(`globalStorage/${CLINE}`, { command: '${env:MCP_SET}' }).faults).toBeUndefined();
});

test.each([
  ['/mcp', {}, 1],
  ['/mcp', { type: 'streamableHttp' }, 0],
  ['/sse', {}, 0],
])("Cline's URL of %s with %j has %d problems", async (path, more, count) => {
  const { origin } = await serve(legacyHandler(), defer);
  const { trace, state } = await connect(
    [origin],
    read(CLINE, { url: origin + path, ...more }).spec,
  );
  expect(state.status).toBe('Connected');
  expect(trace.history.problems.ofRule('host-config-entry')).toHaveLength(count);
});

test("VS Code's inputs have their description, default and choices", () => {
  const inputs = [
    {
      id: 'a',
      type: 'pickString',
      description: 'Region',
      options: ['eu', { label: 'USA', value: 'us' }],
    },
    { id: 'b', type: 'promptString', default: 'hunter2', password: true },
  ];
  const source = open(VS_CODE, {
    inputs,
    servers: { s: { command: 'uv', args: ['${input:a}', '${input:b}'] } },
  });
  const listing = listConfig(source);
  expect(listing.servers[0].inputs).toMatchObject([
    { description: 'Region', isPassword: false, options: [{ value: 'eu' }, { label: 'USA: us' }] },
    { isPassword: true, isOptional: true },
  ]);
  expect(JSON.stringify(listing)).not.toContain('hunter2');

  const config = new Config(source);
  expect(config.server('s', { a: 'us' })).toMatchObject({
    spec: { target: { args: ['us', 'hunter2'] } },
    notes: [expect.stringContaining('"b" uses its default')],
  });
  expect(() => config.server('s')).toThrow(
    '(Region). Give it with --input a=VALUE. Pick one of: eu, us.',
  );
  expect(() => config.server('s', { a: 'cn' })).toThrow('cannot be "cn"');
  expect(() => config.server('s', { a: 'us' }, { canBeAsked: true })).toThrow('the input "b"');
});

test("an entry's origin outlasts an edit of its options, but is not saved", () => {
  const { spec } = read(CLINE, UV);
  const form = formFromSpec(spec);
  expect(specFromForm({ ...form, env: 'K=y' }, spec).origin.name).toBe('a');
  expect(specFromForm({ ...form, target: 'npx' }, spec).origin).toBeUndefined();
  expect(entryFromSpec(spec)).toEqual(UV);
});
