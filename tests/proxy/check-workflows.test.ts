import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asPlainText } from '@/lib/checks/reporters/text';
import { recordedAnswers } from '@/proxy/checks/recorded-answers';
import { CheckSequence } from '@/proxy/checks/check-sequence';
import { declined, Driver } from '@/proxy/driver/driver';
import { runCheckAsTest } from '@/proxy/playwright/check-test';
import { cannedServer, toolWith } from '../support/canned';
import { runCli } from '../support/cli';
import { connect, defer } from '../support/connect';
import { scratchFolder, sdkServer, testServer } from '../support/paths';
import { hasPython } from '../support/python';

const call = (name: string, keys = {}) => ({
  name,
  method: 'tools/call',
  params: { name },
  ...keys,
});
const ACCEPT = {
  method: 'elicitation/create',
  result: { action: 'accept', content: { reason: '破损' } },
};

async function driverOf(words: string[], options = {}) {
  const { connection } = await connect(words, options);
  return new Driver(connection, (method) => Promise.resolve(declined(method)));
}

test.skipIf(!hasPython)('a FastMCP server passes a workflow', { tags: ['extended'] }, async () => {
  const checks = ['--checks', 'tests/formats/checks-v1-workflow.json', '--protocol', 'legacy'];
  const { code, stdout } = await runCli(['check', testServer('bookings.py'), ...checks], defer);
  expect([code, stdout]).toEqual([0, expect.stringContaining('pass  is cancelled')]);
});

test.each(['legacy', 'modern'])('answers are given and recorded in the %s era', async (era) => {
  const driver = await driverOf([sdkServer(`interactive-${era}`)], { protocol: era });
  const sequence = new CheckSequence(driver);
  const { trace } = driver.connection;
  for (const tool of ['ask_form', 'task']) {
    const asks = call(tool, { answers: [ACCEPT], expect: { contains: '破损' } });
    expect((await sequence.run(asks)).verdict).toMatchObject({ status: 'passed' });
    const [{ first, last }] = trace.history.callsAbout(`tools:${tool}`);
    expect(recordedAnswers(trace, first.index, last.index)).toEqual([ACCEPT]);
  }
  const unanswered = await sequence.run(call('ask_form', { expect: { contains: '破损' } }));
  expect(unanswered.verdict).toMatchObject({
    status: 'failed',
    detail: expect.stringContaining('no answer'),
  });
  const unasked = await sequence.run(call('meta', { answers: [ACCEPT] }));
  expect(unasked.verdict).toMatchObject({ status: 'failed', mismatches: [{ at: '/answers/0' }] });
});

test('a check never passes without its kept value', async () => {
  const result = { content: [], structuredContent: { id: 7 } };
  const driver = await driverOf(cannedServer({ ...toolWith({}), 'tools/call': result }, defer));
  const sequence = new CheckSequence(driver);
  const keeps = (key: string) => call('go', { keep: { id: `/result/structuredContent/${key}` } });
  const uses = call('go', { use: { '/expect/result/structuredContent/id': 'id' } });
  const statuses = [];
  for (const check of [uses, keeps('id'), uses, keeps('gone'), uses])
    statuses.push((await sequence.run(check)).verdict.status);
  expect(statuses).toEqual(['failed', 'passed', 'passed', 'failed', 'skipped']);

  expect(asPlainText(await runCheckAsTest(driver, uses, [keeps('gone')]))).toMatch(
    /Needs "id"[^]*earlier check "go" failed[^]*structuredContent\/gone/,
  );
  expect(await runCheckAsTest(driver, uses, [keeps('id')])).toEqual([]);
});

test(
  'diff takes a snapshot on either side, as PowerShell saves it too',
  { tags: 'extended' },
  async () => {
    const server = (description: string) => [
      '--',
      'node',
      ...cannedServer(toolWith({}, {}, { description }), defer),
    ];
    const cwd = scratchFolder(defer);
    const { stdout } = await runCli(['snapshot', ...server('旧的说明')], defer);
    writeFileSync(join(cwd, 'old.json'), `\ufeff${stdout.replaceAll('\n', '\r\n')}`, 'utf16le');
    await runCli(['snapshot', '--output', 'new', ...server('新的说明')], defer, { cwd });
    expect(readFileSync(join(cwd, 'new'), 'utf8')).toBe(stdout.replace('旧', '新'));
    expect(await runCli(['diff', 'old.json', 'new'], defer, { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('description changed\n    - 旧的说明\n    + 新的说明\n'),
    });
  },
);

test.skipIf(process.platform === 'win32')(
  'the limit of a checks file holds for a pipe',
  async () => {
    const launcher = ['sh', '-c', 'yes " " | "$@"', 'sh'];
    const { stderr } = await runCli(['check', '--demo', '--checks', '/dev/stdin'], defer, {
      launcher,
    });
    expect(stderr).toContain('over the limit of 10 MiB');
  },
);
