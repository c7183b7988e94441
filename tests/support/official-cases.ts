import { join } from 'node:path';
import { protectedServer } from './authorization-server';
import { defer, faulty } from './connect';
import { legacyHandler, modernHandler, serve, unusedPort } from './http-servers';
import { projectWith, referenceServer, ROOT } from './paths';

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

export const lastError = (stderr: string) => JSON.parse(stderr.trim().split('\n').at(-1)).error;

/** Runs of --cli: the exit code, the method and flags, the target, a part of stdout, the error's code. */
export const CORE_CASES = [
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
];
