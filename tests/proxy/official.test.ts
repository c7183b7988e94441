// @module-tag extended
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cannedServer, toolWith } from '../support/canned';
import { runCli } from '../support/cli';
import { defer } from '../support/connect';
import { CORE_CASES, lastError } from '../support/official-cases';
import { scratchFolder } from '../support/paths';

const node = (...args: string[]) => [process.execPath, ...args];

test.each(CORE_CASES)(
  'exit code %i: --method %s',
  async (code, flags, target, output, error = undefined) => {
    const args = ['--cli', ...(await target()), '--method', ...flags.split(' ')];
    const ours = await runCli(args, defer);
    expect(ours).toMatchObject({ code, stdout: output && expect.stringContaining(output) });
    if (error) expect(lastError(ours.stderr).code).toBe(error);
  },
);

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
  expect(await list('--load')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not have'),
  });
});
