// Compares --cli with the official Inspector: servers/list and servers/show.
import { join } from 'node:path';
import { expect } from 'vitest';
import { jsonFile } from '../support/official-servers';
import { scratchFolder } from '../support/paths';
import { defer, test } from './support/field-test';
import { runBoth, same } from './support/official-comparison';

const mcpServers = {
  weather: {
    args: ['server.py', 'a b'],
    cwd: '/srv',
    env: { KEY: 'hunter2' },
    command: 'python',
  },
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
    oauth: {
      scopes: 'read',
      clientId: 'me',
      clientSecret: 'hunter2',
      tokenUrl: 'http://localhost:1/t',
      authorizationParams: { prompt: 'login' },
    },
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
    [0, 'servers/show --server old', config],
    [0, 'servers/show --server 远程 --protocol-era auto --header A:1', config],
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
  const [ours, theirs] = await runBoth(need, [], 'servers/list', {
    MCP_CATALOG_PATH: config()[1],
  });
  expect(ours).toEqual(theirs);
  expect(ours.stdout).toContain('weather');
});
