import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copiesOf } from '@/lib/copy/copies';
import { POSIX } from '@/lib/copy/shell';
import { cannedServer } from '../support/canned';
import { runCli, type CliOptions } from '../support/cli';
import { defer } from '../support/connect';
import { scratchFolder } from '../support/paths';

const HOSTILE = "a\x1b[201~\x15\r\t'\x7f\x9b\u202e\u2028$(b)";
const COMMANDS = '##[error]a ##vso[task.complete]b #\x01#[group]c\n ::error::d\n::1';
const NOT_IN_CI = { CI: '', GITHUB_ACTIONS: '', TF_BUILD: '', TEAMCITY_VERSION: '' };
const IN_CI = { ...NOT_IN_CI, GITHUB_ACTIONS: 'true' };

test.each([
  { transport: 'stdio', command: HOSTILE, args: [HOSTILE], cwd: HOSTILE, env: [['A', HOSTILE]] },
  { transport: 'http', url: `http://h/${HOSTILE}`, headers: [['A', HOSTILE]] },
])('no copy over $transport has a character that acts when pasted', (config) => {
  const copies = ['tools/call', HOSTILE].flatMap((method) =>
    ['2025-11-25', '2026-07-28', HOSTILE].flatMap((version) =>
      copiesOf({
        spec: { target: { kind: 'command', command: HOSTILE, args: [HOSTILE] } },
        config,
        version,
        method,
        params: { name: HOSTILE, arguments: { [HOSTILE]: HOSTILE } },
        inputSchema: {},
        paramHeaders: { 'Mcp-Param-A': HOSTILE },
      }),
    ),
  );
  for (const { text } of copies) expect(text).not.toMatch(/[^\n -~]/);
  expect(JSON.parse(copies[0].text).params.name).toBe(HOSTILE);
});

test.skipIf(process.platform === 'win32')('a shell reads such a word back as it was', () => {
  const word = POSIX.word(`${HOSTILE}\n`);
  expect(execFileSync('sh', ['-c', `printf %s ${word}`]).toString()).toBe(`${HOSTILE}\n`);
});

test("a CI runner finds no command of a server's in any output, and JSON keeps its value", async () => {
  const server = cannedServer(
    {
      'tools/list': { tools: [{ name: COMMANDS, inputSchema: { type: 'object' } }] },
      'resources/read': { contents: [{ uri: 'n://a', text: COMMANDS }] },
    },
    defer,
  );
  const run = (...args: string[]) => runCli([...args, '--', ...server], defer, { env: IN_CI });
  const outputs = await Promise.all([
    run('read', 'n://a', '--json'),
    run('read', 'n://a'),
    run('check', '--no-checks'),
    run('check', '--no-checks', '--reporter', 'github'),
  ]);
  for (const { stdout, stderr } of outputs)
    expect(stdout + stderr).not.toMatch(/##(?:vso)?\[|^\s*::error::/m);
  expect(JSON.parse(outputs[0].stdout).contents[0].text).toBe(COMMANDS);
  expect(outputs[1].stdout).toContain(' : :error::d\n::1');
  expect(outputs[3].stdout).toMatch(/^::warning title=/m);
});

const CONTENT = '##[error]a\u202Eb\n::error::c\n';
const readContent = (options: CliOptions) => {
  const contents = [{ uri: 'n://a', text: CONTENT }];
  const server = cannedServer({ 'resources/read': { contents } }, defer);
  return runCli(['read', 'n://a', '--', ...server], defer, options);
};

test("a pipe gets a result's text unchanged", async () => {
  expect((await readContent({ env: NOT_IN_CI })).stdout).toBe(CONTENT);
});

test.skipIf(process.platform === 'win32')('a file gets it unchanged in CI too', async () => {
  const path = join(scratchFolder(defer), 'out');
  await readContent({ env: IN_CI, launcher: ['sh', '-c', '"$@" > "$0"', path] });
  expect(readFileSync(path, 'utf8')).toBe(CONTENT);
});
