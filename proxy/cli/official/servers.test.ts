import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defer } from '@/tests/support/connect';
import { jsonFile } from '@/tests/support/official-servers';
import { projectWith } from '@/tests/support/paths';
import { parseOfficialArguments } from './arguments';
import { checkCombinations } from './combinations';
import { describeServers } from './servers';

const show = (entry: object, flags = {}) =>
  describeServers([], {
    method: 'servers/show',
    server: 'a',
    config: jsonFile({ mcpServers: { a: entry } }, defer),
    ...flags,
  });
const url = 'http://localhost:1/mcp';
const SECRET = 'Zq7hunter2Xv9Lm4';

test.each([
  [{ command: 'x', env: { PLAIN: SECRET } }],
  [{ command: 'x', env: [`PLAIN=${SECRET}`] }],
  [{ command: ['x'], environment: { PLAIN: SECRET } }],
  [{ command: { path: 'x', env: { PLAIN: SECRET } } }],
  [{ command: 'x', args: ['--api-key', SECRET] }],
  [{ command: 'x', args: ['run', '-e', `API_KEY=${SECRET}`] }],
  [{ command: 'x', args: ['--header', `Authorization: Bearer ${SECRET}`] }],
  [{ command: 'x', args: ['-c', `server --token ${SECRET}`] }],
  [{ command: 'x', args: [`postgres://me:${SECRET}@localhost/db`] }],
  [{ command: 'x', args: [`ghp_${SECRET}${'a1B2'.repeat(5)}`] }],
  [{ command: 'x', args: ['--config', JSON.stringify({ apiKey: SECRET })] }],
  [{ command: `x --password=${SECRET}` }],
  [{ url: `${url}?key=${SECRET}` }],
  [{ url, headers: { 'X-Api-Key': SECRET } }],
  [{ url, http_headers: { Cookie: SECRET } }],
  [{ url, bearer_token: SECRET }],
  [{ url, auth: { CLIENT_SECRET: SECRET } }],
  [{ url, oauth: { clientSecret: SECRET, authorizationParams: { id_token_hint: SECRET } } }],
  [{ url, requestInit: { headers: [['Authorization', SECRET]] } }],
  [{ url, metadata: [{ key: 'token', value: SECRET }] }],
  [{ url }, { header: [`Authorization: ${SECRET}`] }],
  [{ command: 'x' }, { e: [`PLAIN=${SECRET}`] }],
])('servers/show prints no secret of %j', (entry, flags = {}) => {
  const shown = JSON.stringify(show(entry, flags));
  expect(shown).toContain('[redacted]');
  expect(shown).not.toContain(SECRET);
  expect(JSON.stringify(show(entry, { ...flags, method: 'servers/list' }))).not.toContain(SECRET);
});

test.each([[['auth', 'serve']], [['-y', '@acme/token-server', '--port', '80', '***']]])(
  'servers/show keeps the plain arguments %j',
  (args) => {
    expect(show({ command: 'npx', args })).toEqual({
      name: 'a',
      type: 'stdio',
      detail: `npx ${args.join(' ')}`,
      config: { command: 'npx', args, type: 'stdio' },
    });
  },
);

test("servers/list reads any host's config, and sorts it", () => {
  const toml = `[mcp_servers.b]\nurl = "${url}"\n[mcp_servers.a]\ncommand = "uv"\nargs = ["run"]\n`;
  const config = join(projectWith({ 'config.toml': toml }, defer), 'config.toml');
  expect(describeServers([], { method: 'servers/list', config })).toEqual({
    servers: [
      { name: 'a', type: 'stdio', detail: 'uv run' },
      { name: 'b', type: 'streamable-http', detail: url },
    ],
  });
  expect(() => show({ url }, { server: 'z' })).toThrow('There is no server "z".');
});

test.each([
  ['servers/add --server a', 'Edit or save this server'],
  ['servers/edit --server a --rename b', 'does not write'],
  ['servers/list --advertise-apps', '--advertise-apps needs a method that connects'],
  ['prompts/list --app-info', '--app-info needs --method tools/list or tools/call'],
  ['tools/list --verify', '--verify needs --method skills/list'],
  ['skills/list --require-digests', '--require-digests needs --verify'],
  ['skills/list --verify --output a', 'redirect stdout'],
])('--method %s is refused', (words, message) => {
  const { flags } = parseOfficialArguments(['--method', ...words.split(' ')]);
  expect(() => checkCombinations(flags)).toThrow(message);
});
