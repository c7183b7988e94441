// Runs --cli and the official Inspector with the same arguments, and compares what a script sees.
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { runCli } from '../support/cli';
import { run } from '../support/installs';
import { officialEnvironment } from '../support/official';
import { CORE_CASES, lastError } from '../support/official-cases';
import { appsServer, jsonFile } from '../support/official-servers';
import { ROOT, scratchFolder } from '../support/paths';
import { defer, test } from './support/field-test';
import { officialInspector } from './support/official-inspector';

const demo = () => [process.execPath, join(ROOT, 'dist', 'demo.js')];

async function runBoth(need, target: string[], flags: string, variables = {}) {
  const official = await need(officialInspector);
  const args = ['--cli', ...target, '--method', ...flags.split(' ')];
  const env = {
    ...officialEnvironment(scratchFolder(defer)),
    MCP_INSPECTOR_SECRET_STORE: 'file',
    MCP_CATALOG_PATH: undefined,
    ...variables,
  };
  const both = await Promise.all([runCli(args, defer, { env }), run([...official, ...args], { env })]);
  return both.map(({ code, stdout, stderr }) => {
    const error = code === 0 ? undefined : lastError(stderr);
    return { code, stdout, error: error && { code: error.code, message: typeof error.message } };
  });
}

/** A test for each row of exit code, flags and target, in which stdout must be the same bytes. */
function same(rows, formats = ['', ' --format json']) {
  for (const [code, flags, target] of rows)
    for (const format of formats)
      test(`exit code ${code}: --method ${flags}${format}`, async ({ need }) => {
        const [ours, theirs] = await runBoth(need, await target(), flags + format);
        expect(ours).toEqual(theirs);
        expect(ours.code).toBe(code);
      });
}

describe('core', () => same(CORE_CASES, ['']));

describe('apps', () => {
  const apps = () => appsServer(defer);
  const declared = 'tools/call --tool-name plain --tool-arg extension=io.modelcontextprotocol/ui';
  same([
    [0, 'tools/list --app-info', apps],
    [0, 'tools/call --tool-name full --app-info', apps],
    [0, 'tools/call --tool-name missing --app-info', apps],
    [2, 'tools/call --tool-name plain --app-info', apps],
    [2, 'tools/call --tool-name web --app-info', apps],
    [0, 'tools/call --tool-name full', apps],
    [0, 'tools/call --tool-name missing', apps],
  ]);
  same(
    [
      [0, declared, apps],
      [0, `${declared} --advertise-apps`, apps],
      [0, 'tools/list --app-info --advertise-apps', demo],
      [0, 'tools/list --app-info --advertise-apps --protocol-era modern', demo],
      [5, 'tools/call --tool-name nope --app-info', apps],
      [1, 'tools/call --app-info', apps],
      [1, 'resources/list --app-info', apps],
      [1, 'tools/list --app-info --strict', apps],
      [1, 'tools/list --app-info --output unwritten', apps],
    ],
    [''],
  );
});

describe('servers', () => {
  const mcpServers = {
    weather: { args: ['server.py', 'a b'], cwd: '/srv', env: { KEY: 'hunter2' }, command: 'python' },
    Bare: { type: 'stdio', command: 'node', disabled: true },
    old: { type: 'sse', url: 'http://localhost:1/sse' },
    远程: {
      type: 'http',
      url: 'http://localhost:1/mcp',
      headers: { Authorization: 'Bearer hunter2', 'X-Tenant': 'acme' },
      protocolEra: 'modern',
      requestTimeout: 5,
      skillCatalogMaxSkills: 3,
      metadata: { trace: { id: 1, token: 'hunter2' } },
      roots: [{ uri: 'file:///srv' }],
      oauth: { scopes: 'read', clientId: 'me', clientSecret: 'hunter2', tokenUrl: 'http://localhost:1/t', authorizationParams: { prompt: 'login' } },
    },
  };
  const config = () => ['--config', jsonFile({ mcpServers }, defer)];
  const absent = (flag: string) => () => [flag, join(scratchFolder(defer), 'absent.json')];
  same([
    [0, 'servers/list', config],
    [0, 'servers/show --server weather', config],
    [0, 'servers/show --server 远程', config],
  ]);
  same(
    [
      [0, 'servers/show --server Bare', config],
      [0, 'servers/show --server old --protocol-era auto --header A:1', config],
      [0, 'servers/show --server weather -e B=2 --cwd /tmp', config],
      [0, 'servers/list', () => ['--catalog', config()[1]]],
      [0, 'servers/list', () => ['--config', jsonFile({ mcpServers: {} }, defer)]],
      [0, 'servers/list', () => []],
      [0, 'servers/list', absent('--catalog')],
      [0, 'servers/list', () => ['http://localhost:1/mcp']],
      [0, 'servers/show --server default', () => ['node', 'server.js']],
      [1, 'servers/list', absent('--config')],
      [1, 'servers/list', () => ['node', ...config()]],
      [1, 'servers/show', config],
      [1, 'servers/show --server nope', config],
      [1, 'servers/list --advertise-apps', config],
      [1, 'servers/list --output unwritten', config],
      [1, 'servers/remove --server old', config],
    ],
    [''],
  );

  test('MCP_CATALOG_PATH names the catalog', async ({ need }) => {
    const [ours, theirs] = await runBoth(need, [], 'servers/list', { MCP_CATALOG_PATH: config()[1] });
    expect(ours).toEqual(theirs);
    expect(ours.stdout).toContain('weather');
  });
});
