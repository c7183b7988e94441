import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { hostNamed } from '@/lib/config/hosts';
import { httpConfig, stdioConfig } from '@/lib/copy/transport-config';
import { defer } from '@/tests/support/connect';
import { projectWith } from '@/tests/support/paths';
import { expectTranslated } from '@/tests/support/chinese';
import { Config } from './config-file';
import { hostEntry } from './host-entry';

function copy(
  file: string,
  entry: object,
  host: string,
  { isTapped = false, reloads = false, ...state } = {},
) {
  const folder = projectWith({ [file]: JSON.stringify({ mcpServers: { github: entry } }) }, defer);
  const { spec } = new Config({ path: join(folder, file) }).server('github');
  const config = spec.target.url
    ? httpConfig(
        {
          transport: entry.type ?? 'http',
          url: spec.target.url,
          headers: { ...spec.headers, ...state.headers },
        },
        spec,
      )
    : stdioConfig({ ...spec.target, cwd: folder }, spec);
  const server = {
    transportConfig: config,
    state: { spec, handshake: { serverName: 'other' }, authorization: {}, ...state },
  };
  const { text, notes } = hostEntry(hostNamed(host), server, { isTapped, reloads });
  expectTranslated(...notes);
  return {
    text,
    notes: notes.join('\n'),
    entry: text?.startsWith('{') && JSON.parse(text).mcpServers.github,
  };
}

const CLINE = 'cline_mcp_settings.json';
const GITHUB = {
  command: 'gh-mcp',
  env: { MAX_TOKENS: '4096' },
  timeout: 34,
  autoApprove: ['list'],
};

test("the entry's name, plain values and timeout are kept, in each host's unit", () => {
  expect(copy(CLINE, GITHUB, 'Cline')).toMatchObject({ entry: GITHUB, notes: '' });
  expect(copy(CLINE, GITHUB, 'Gemini CLI')).toMatchObject({
    entry: { env: GITHUB.env, timeout: 34_000 },
    notes: expect.stringMatching(/left out.*autoApprove/),
  });
  expect(copy(CLINE, GITHUB, 'Codex').text).toContain('tool_timeout_sec = 34');
  expect(copy(CLINE, GITHUB, 'Cursor').notes).toContain('The timeout is left out');
  expect(copy('mcp.json', GITHUB, 'Cline')).toMatchObject({
    entry: { timeout: 34 },
    notes: expect.stringContaining('reads it as seconds'),
  });
});

test.each([
  ['TOKEN_TTL', '3600', true],
  ['AUTH_MODE', 'oauth', true],
  ['USE_AUTH', 'false', true],
  ['GOOGLE_APPLICATION_CREDENTIALS', 'C:\\keys\\a.json', true],
  ['DB_PASSWORD', '123456', false],
  ['ADMIN_TOKEN', '4096', false],
  ['API_TOKENS', 'abc,def', false],
  ['API_KEY', '/9j4AAQ/abc', false],
])('%s=%s is kept: %s', (name, value, isKept) => {
  const args = [`--${name}`, value, `--${name}=${value}`];
  const { entry } = copy(CLINE, { command: 'a', args, env: { [name]: value } }, 'Cline');
  expect([entry.env[name], ...entry.args.slice(1)].map((word) => word.endsWith(value))).toEqual([
    isKept,
    isKept,
    isKept,
  ]);
});

test('a credential for Cline is a placeholder, with the instruction to replace it', () => {
  const { entry, notes } = copy(
    CLINE,
    { url: 'http://a/mcp', headers: { Authorization: 'Bearer sk-1' } },
    'Cline',
  );
  expect(entry.headers).toEqual({ Authorization: '<MCP_AUTHORIZATION>' });
  expect(notes).toMatch(/replace each placeholder.*whole header.*CLI fills in no variables/);
});

test('a variable that the entry passes on by name is copied by name', () => {
  vi.stubEnv('MCP_DSN', 'sk-1');
  const { text } = copy('mcp.json', { command: 'a', env_vars: ['MCP_DSN'] }, 'Codex');
  expect(text).toContain('env_vars = [ "MCP_DSN" ]');
  expect(text).not.toContain('sk-1');
});

test('what a host would change or refuse is escaped, or said', () => {
  const entry = { command: 'a', env: { PRICE: 'us$d', PYTHONPATH: 'src' } };
  expect(copy(CLINE, entry, 'Gemini CLI')).toMatchObject({
    entry: { env: { PRICE: 'us\\$d' } },
    notes: expect.stringContaining('does not let an entry set PYTHONPATH'),
  });
  expect(copy(CLINE, entry, 'Qwen Code').notes).toContain(
    'may mistake part of PRICE for a variable',
  );
  expect(copy(CLINE, { type: 'sse', url: 'http://a/sse' }, 'Codex')).toMatchObject({
    text: undefined,
    notes: expect.stringContaining('does not speak HTTP+SSE'),
  });
});

test('a tapped URL keeps its path, though its query is a secret', () => {
  const { entry, notes } = copy(CLINE, { url: 'http://a/v1/mcp?key=sk-1' }, 'Cline', {
    isTapped: true,
  });
  expect([entry.url, notes]).toEqual([
    'http://localhost:6275/v1/mcp',
    expect.not.stringContaining('sk-1'),
  ]);
});

test('our OAuth token is no header for the user to fill in', () => {
  const state = { authorization: { token: {} }, headers: { Authorization: '***' } };
  const { entry, notes } = copy(CLINE, { url: 'http://a/mcp' }, 'Cline', state);
  expect([entry.headers, notes]).toEqual([undefined, expect.stringContaining('sign in')]);
});

test('a tapped entry names the encoding of stderr, and is not tapped twice', () => {
  const plain = { command: 'gh-mcp', stderrEncoding: 'gbk' };
  const { entry } = copy('mcp.json', plain, 'Cline', { isTapped: true });
  expect(entry.args.slice(1)).toEqual(['tap', '--stderr-encoding', 'gbk', '--', 'gh-mcp']);
  const again = copy('mcp.json', { ...entry, stderrEncoding: 'gbk' }, 'Cline', { isTapped: true });
  expect(again.entry.args).toEqual(entry.args);
});

test('a reloading entry says what to watch if its command does not, and is not tapped twice', () => {
  const choices = { isTapped: true, reloads: true };
  const python = copy('mcp.json', { command: 'gh-run', args: ['s.py:app'] }, 'Cline', choices);
  expect(python.entry.args.slice(1)).toEqual(['tap', '--reload', '--', 'gh-run', 's.py:app']);
  expect(python.notes).toContain('keeps its old list of tools');
  const { entry, notes } = copy('mcp.json', { command: 'gh-mcp' }, 'Cursor', choices);
  expect(entry.args.slice(2, 5)).toEqual(['--reload', '--watch', '<SOURCE_FILES>']);
  expect(notes).toContain('Replace <SOURCE_FILES>');
  expect(copy('mcp.json', entry, 'Cursor', choices).entry.args).toEqual(entry.args);
});
