import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_AUTOMATIC_TRACE_BYTES } from '@/lib/limits';
import { openBridge } from '../support/bridge';
import { cannedServer, toolWith } from '../support/canned';
import { runCli, startCli } from '../support/cli';
import { defer } from '../support/connect';
import { projectWith, scratchFolder } from '../support/paths';

// A sparse file costs no disk space, except on Windows.
test.skipIf(process.platform === 'win32')('pruning is announced, also to the page', async () => {
  const [small, huge] = ['1', '2'].map((day) => `traces/2026010${day}T000000Z-0-a.jsonl`);
  const home = projectWith({ [small]: 'x', [huge]: '' }, defer);
  truncateSync(join(home, huge), MAX_AUTOMATIC_TRACE_BYTES + 1);
  const cli = await startCli(['--port', '0', '--demo'], defer, { home });
  await expect.poll(() => cli.output.stderr).toContain('Deleting 1 old trace (2147 MB)');
  const { announced } = await openBridge(cli, defer);
  await expect.poll(() => announced.filter(({ type }) => type === 'notice')).toHaveLength(1);
  await expect
    .poll(() => [small, huge].map((name) => existsSync(join(home, name))))
    .toEqual([true, false]);
});

test(
  'a trace that cannot be written holds little memory, and says for good that it lost events',
  { tags: 'extended' },
  async ({ skip }) => {
    const trace = join(scratchFolder(defer), 'trace.jsonl');
    const result = { content: [{ type: 'text', text: 'x'.repeat(10_000_000) }] };
    const server = cannedServer({ ...toolWith({}), 'tools/call': result }, defer);
    const cli = await startCli(['--port', '0', '--no-watch', '--trace', trace, ...server], defer, {
      env: { NODE_OPTIONS: '--max-old-space-size=200' },
    });
    const limitFileSize = (bytes: number | 'unlimited') =>
      spawnSync('prlimit', ['--pid', String(cli.child.pid), `--fsize=${bytes}:`]).status === 0;
    skip(!limitFileSize(1_000_000), 'Skipped: this test needs prlimit.');
    const { ask, connections } = await openBridge(cli, defer);
    await expect.poll(() => connections()?.[0]?.status).toBe('Connected');
    const connection = connections()[0].id;
    const call = (method: string) =>
      ask('call', { connection, subject: method, method, params: '{"name":"go"}' });

    for (let count = 1; count < 30; count++) await call('tools/call');
    const { calls } = (await call('tools/call')).output;
    const positions = [calls.at(-10), calls.at(-1)].map(({ last }) => last.answer);
    const [dropped, latest] = (await ask('events', { connection, positions })).output;
    expect([dropped.raw, latest.kind]).toEqual([expect.stringContaining('was dropped'), 'frame']);
    await expect.poll(() => connections()[0].traceFault?.cause).toContain('events were dropped');

    limitFileSize('unlimited');
    await call('ping');
    await expect.poll(() => connections()[0].traceFault?.cause).toContain('events are missing');
    expect((await ask('events', { connection, positions })).output).toEqual([dropped, latest]);
    expect(await cli.stop()).toBe(1);
    const lines = readFileSync(trace, 'utf8').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line)).at(-1)).toMatchObject({ phase: 'end' });
    expect((await runCli(['list', trace], defer)).stderr).toMatch(/Skipped \d+ damaged lines/);
  },
);
