import { expect, test } from 'vitest';
import { asCommand } from './command';
import { asPython } from './python';

const snippet = (method: string, params = {}, path = 'server.py') => ({
  spec: { target: { kind: 'file', path, args: [] }, cwd: '/app' },
  reach: { transport: 'stdio', command: 'python3', args: [path], cwd: '/app', env: [] },
  version: '2025-11-25',
  method,
  params,
  paramHeaders: {},
});

test.each(['server.py', '/app/server.py'])('a command finds %s from any folder', (path) => {
  expect(asCommand(snippet('tools/list', {}, path))).toBe(
    'npx mcp-inspect send /app/server.py tools/list --cwd /app\n',
  );
});

test('Python is not offered for a request that it would make otherwise', () => {
  expect(asPython(snippet('tools/list'))).toContain('list_tools()');
  expect(asPython(snippet('tools/list', { cursor: '2' }))).toBeUndefined();
  expect(asPython(snippet('tools/call', { name: 'a', _meta: { k: 1 } }))).toBeUndefined();
});
