// @module-tag extended
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { protectedServer } from '../support/authorization-server';
import { cannedServer, toolWith } from '../support/canned';
import { runCli } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { legacyHandler, modernHandler, serve, unusedPort } from '../support/http-servers';
import { officialEnvironment } from '../support/official';
import { projectWith, referenceServer, ROOT, scratchFolder } from '../support/paths';

const node = (...args: string[]) => [process.execPath, ...args];
const broken = (mode: string) => () => node(...faulty(mode));
const demo = () => node(join(ROOT, 'dist', 'demo.js'));
const everything = () => node(referenceServer('everything'));
const http = (handler, path: string) => async () => [(await serve(handler(), defer)).origin + path];
const config = () => {
  const [command, ...args] = broken('pages')();
  return [
    '--config',
    join(
      projectWith({ 'c.json': JSON.stringify({ mcpServers: { a: { command, args } } }) }, defer),
      'c.json',
    ),
    '--server',
    'a',
  ];
};
const lastError = (stderr: string) => JSON.parse(stderr.trim().split('\n').at(-1)).error.code;

function runOfficial(args: string[]) {
  const { OFFICIAL_NODE: command = process.execPath, OFFICIAL_INSPECTOR: launcher } = process.env;
  const env = officialEnvironment(scratchFolder(defer));
  return new Promise((resolve) =>
    execFile(command, [launcher, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** With OFFICIAL_INSPECTOR set, each row is also run by the real one, whose stdout must be the same bytes. */
test.each([
  [0, 'initialize', broken('healthy'), '{\n  "serverInfo": {\n    "name": "by-hand"'],
  [0, 'tools/list', everything, '"name": "echo"'],
  [
    0,
    'prompts/list --format json',
    config,
    '{"result":{"prompts":[{"name":"a"},{"name":"b"},{"name":"c"}]}}\n',
  ],
  [0, 'tools/list --protocol-era auto', http(modernHandler, '/mcp'), '"name": "add"'],
  [0, 'resources/list', broken('healthy'), '{\n  "resources": []\n}\n'],
  [0, 'resources/templates/list', demo, '"uriTemplate"'],
  [0, 'tools/call --tool-name echo --tool-arg message="7"', demo, '"text": "7"'],
  [
    0,
    'tools/call --tool-name add --tool-arg a=1 b="2" --metadata k=1',
    http(legacyHandler, '/sse'),
    '"text": "3"',
  ],
  [
    0,
    'tools/call --tool-name add --tool-args-json {"a":1,"b":2} --protocol-era modern',
    http(modernHandler, '/mcp'),
    '"text": "3"',
  ],
  [
    0,
    'resources/read --uri test://greeting --header A:1 B:2',
    http(legacyHandler, '/mcp'),
    'Hello there',
  ],
  [
    0,
    'prompts/get --prompt-name review --prompt-args code=1',
    http(legacyHandler, '/mcp'),
    'Review 1',
  ],
  [0, 'logging/setLevel --log-level debug', everything, '{}\n'],
  [
    5,
    'tools/call --tool-name add --tool-arg a=1',
    http(legacyHandler, '/mcp'),
    '"isError": true',
    'tool_is_error',
  ],
  [5, 'tools/call --tool-name nope', broken('healthy'), '', 'tool_not_found'],
  [1, 'tools/call', broken('healthy'), '', 'error'],
  [1, 'tools/lsit', broken('healthy'), '', 'error'],
  [1, 'resources/read --uri n://a', broken('healthy'), '', 'error'],
  [1, 'tools/list', broken('dies-at-start'), '', 'error'],
  [1, 'tools/list --transport http', http(legacyHandler, '/wrong'), '', 'error'],
  [
    3,
    'tools/list --stored-auth-only --transport http',
    async () => [(await protectedServer(defer)).url],
    '',
    'auth_required',
  ],
  [4, 'tools/list', async () => [`http://localhost:${await unusedPort()}/mcp`], '', 'unreachable'],
  [4, 'tools/list --connect-timeout 300', broken('silent'), '', 'unreachable'],
])('exit code %i: --method %s', async (code, flags, target, output, error = undefined) => {
  const args = ['--cli', ...(await target()), '--method', ...flags.split(' ')];
  const ours = await runCli(args, defer);
  expect(ours).toMatchObject({ code, stdout: output && expect.stringContaining(output) });
  if (error) expect(lastError(ours.stderr)).toBe(error);
  if (!process.env.OFFICIAL_INSPECTOR) return;
  const theirs = await runOfficial(args);
  expect([ours.code, ours.stdout]).toEqual([theirs.code, theirs.stdout]);
  if (error) expect(lastError(theirs.stderr)).toBe(error);
});

test('the target stands before --, a string stays a string, and the result goes to a file', async () => {
  const cwd = scratchFolder(defer);
  const server = node(...cannedServer(toolWith({ zip: { type: 'string' } }), defer), '--method');
  const flags =
    '--method tools/call --tool-name go --tool-arg zip=10001 --output out --output-format raw -q';
  expect(
    await runCli(['--cli', ...server, '--', ...flags.split(' ')], defer, { cwd }),
  ).toMatchObject({ code: 0, stdout: '', stderr: '' });
  expect(JSON.parse(readFileSync(join(cwd, 'out'), 'utf8')).params.arguments).toEqual({
    zip: '10001',
  });
});

test('--strict fails on a faulty definition, and a flag that we lack is refused', async () => {
  const server = node(...cannedServer({ 'tools/list': { tools: [{ name: 'go' }] } }, defer));
  const list = (flag: string) =>
    runCli(['--cli', ...server, '--method', 'tools/list', flag], defer);
  expect((await list('--strict')).code).toBe(6);
  expect(await list('--app-info')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not have'),
  });
});
