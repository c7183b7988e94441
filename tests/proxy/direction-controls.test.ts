import { expect, test } from 'vitest';
import { cannedServer, toolWith } from '../support/canned';
import { runCli } from '../support/cli';
import { defer } from '../support/connect';

test('a direction control is visible in the terminal, and JSON output keeps its meaning', async () => {
  const server = cannedServer(toolWith({ 'a\u202Eb': { type: 'string' } }), defer);
  const list = (...flags: string[]) =>
    runCli(['list', 'tools', ...flags, '--', process.execPath, ...server], defer);
  const [table, json] = await Promise.all([list(), list('--json')]);
  expect(table.stdout).toContain('a<U+202E>b?');
  expect(json.stdout).toContain('"a\\u202eb"');
});
