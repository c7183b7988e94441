import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openBridge } from '../support/bridge';
import { runCli, startCli } from '../support/cli';
import { defer } from '../support/connect';
import { projectWith, testServer } from '../support/paths';

const BY_HAND = JSON.stringify(new URL('../servers/by-hand.js', import.meta.url));
const CHECKS = {
  'mcp-inspect.checks.json': JSON.stringify({
    version: 1,
    checks: [{ name: 'a', method: 'tools/call', params: { name: 'go' } }],
  }),
};

async function inspecting(words: string[], files = {}) {
  const cwd = projectWith({ ...CHECKS, 'package.json': '{"type":"module"}', ...files }, defer);
  const cli = await startCli(['--port', '0', ...words], defer, { cwd });
  const { ask, connections } = await openBridge(cli, defer);
  const state = () => connections()?.[0];
  const connected = () => expect.poll(() => state()?.status).toBe('Connected');
  await connected();
  const askIt = async (operation: string, input = {}) =>
    (await ask(operation, { connection: state().id, ...input })).output;
  const runAll = async () => {
    await askIt('runChecks');
    await connected();
    return askIt('checkResults');
  };
  return { cwd, state, connected, ask: askIt, runAll };
}

test('Run all names the eras, and says when a chosen protocol left one out', async () => {
  const server = ['--', 'node', testServer('late-faults.js'), 'modern-cannot-list'];
  const { cwd, ask, runAll } = await inspecting(server);
  const { summary: both } = await runAll();
  expect(both.status).toBe('failed');
  expect(both.notes[0]).toMatch(/^Protocol eras: legacy served .*, modern served/);

  await ask('switchProtocol', { protocol: 'legacy' });
  await ask('silence', { rule: 'no-description', silenced: true });
  const { summary } = await runAll();
  const notes = summary.notes.join(' ');
  expect(summary.status).toBe('passed');
  expect(notes).toContain('Only the legacy era was tried');
  const [, flags] = /run check with (.*)\.$/.exec(notes);
  expect(flags).toBe('--protocol legacy --silence no-description');
  const { stdout } = await runCli(['check', ...flags.split(' '), ...server], defer, { cwd });
  expect(stdout).toContain(summary.text);
  expect(stdout).toContain(summary.notes[0]);
});

test('what Run all found besides the checks stays until the next Run all', async () => {
  const { cwd, ask, runAll } = await inspecting(['--', 'node', 'server.js'], {
    'server.js': `import { existsSync } from 'node:fs';
      import { serve, text, write } from ${BY_HAND};
      process.stdin.on('end', () => existsSync('quiet') || write('bye\\n'));
      serve({ 'tools/call': () => ({ ...text('done'), isError: !existsSync('mended') }) });`,
  });
  const { verdicts, summary } = await runAll();
  expect(summary.errors).toHaveLength(1);
  writeFileSync(join(cwd, 'mended'), '');
  await ask('runCheck', { id: verdicts[0][0] });
  expect(await ask('checkResults')).toMatchObject({
    verdicts: [[verdicts[0][0], { status: 'passed' }]],
    serverFailures: { errors: summary.errors },
  });
  writeFileSync(join(cwd, 'quiet'), '');
  expect((await runAll()).serverFailures).toBeUndefined();
});

/** It writes nothing until the file `go` exists, so the watcher has not seen it write before. */
const writing = (write: string) => ({
  'generated.js': '',
  'server.js': `import { existsSync, rmSync, writeFileSync } from 'node:fs';
    import { setTimeout } from 'node:timers/promises';
    import { serve, text } from ${BY_HAND};
    if (existsSync('go')) { ${write}; await setTimeout(100); }
    serve({ 'tools/call': () => text('done') });`,
});

test.each([
  ['the same text', `writeFileSync('generated.js', '// same')`],
  ['another text', `writeFileSync('generated.js', '// ' + process.pid)`],
  ['a new file', `writeFileSync(process.pid + '.js', '')`],
])(
  'Run all has a verdict on a server that writes %s at each start',
  { tags: 'extended' },
  async (_, write) => {
    const { cwd, state, runAll } = await inspecting(['server.js'], writing(write));
    await expect.poll(() => state().watch).toBeDefined();
    writeFileSync(join(cwd, 'go'), '');
    for (const { summary } of [await runAll(), await runAll()])
      expect([summary.status, summary.isOutdated]).toEqual(['passed', undefined]);
  },
);

test('a save during one start of Run all outdates the verdict', async () => {
  const once = `rmSync('go'); writeFileSync('generated.js', '// saved')`;
  const { cwd, state, ask, runAll } = await inspecting(['server.js'], writing(once));
  await expect.poll(() => state().watch).toBeDefined();
  writeFileSync(join(cwd, 'go'), '');
  await runAll();
  await expect.poll(async () => (await ask('checkResults')).summary.isOutdated).toBe(true);
});
