import { expect, test } from 'vitest';
import { asCommand } from './command';
import { POWERSHELL } from './powershell';
import { asPython } from './python';
import { POSIX } from './shell';

const snippet = (method: string, params = {}, path = 'server.py', cwd = '/app') => ({
  spec: { target: { kind: 'file', path, args: [] } },
  config: { transport: 'stdio', command: 'python3', args: [path], cwd, env: [] },
  version: '2025-11-25',
  method,
  params,
  paramHeaders: {},
});

test.each(['server.py', '/app/server.py'])('a command finds %s from any folder', (path) => {
  expect(asCommand(snippet('tools/list', {}, path), POSIX)).toBe(
    'npx mcp-inspect send /app/server.py tools/list --cwd /app\n',
  );
});

test('a command for PowerShell has a Windows path, and gives JSON through a pipe as ASCII', () => {
  const request = snippet('x/y', { a: 'it’s 好' }, '.\\server.py', 'E:\\我的 项目');
  expect(asCommand(request, POWERSHELL)).toBe(
    String.raw`'{"a":"it\u2019s \u597d"}' | npx mcp-inspect send 'E:\我的 项目\server.py' x/y '-' --cwd 'E:\我的 项目'` +
      '\n',
  );
});

test.each([
  ['--', "'--'"],
  ['a=1,2', "'a=1,2'"],
  ['@file', "'@file'"],
  ['1kb', "'1kb'"],
  ['-Dx.y=1', "'-Dx.y=1'"],
  ["it's ‘x’", "'it''s ‘‘x’’'"],
  ['E:\\lab\\s.js', 'E:\\lab\\s.js'],
])('PowerShell is given %s as %s', (argument, written) => {
  expect(POWERSHELL.word(argument)).toBe(written);
});

test('a command says so if Windows PowerShell would change an argument', () => {
  const request = snippet('tools/list');
  request.spec.env = { OPTIONS: '{"a":1}' };
  expect(asCommand(request, POWERSHELL)).toMatch(/^# Needs PowerShell 7\.3/);
  expect(asCommand(request, POSIX)).toMatch(/^npx/);
});

test('Python is not offered for a request that it would make otherwise', () => {
  expect(asPython(snippet('tools/list'))).toContain('list_tools()');
  expect(asPython(snippet('tools/list', { cursor: '2' }))).toBeUndefined();
  expect(asPython(snippet('tools/call', { name: 'a', _meta: { k: 1 } }))).toBeUndefined();
});
