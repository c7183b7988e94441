import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compareLists } from '@/lib/diff/lists';
import { readSnapshot, snapshotOf } from '@/lib/diff/snapshot';
import { skillsStep } from '@/proxy/checks/skills-step';
import { Driver } from '@/proxy/driver/driver';
import { verifySkill } from '@/proxy/skills/verify-skill';
import { runCli } from '../support/cli';
import { connect, defer } from '../support/connect';
import { CLI, ROOT, scratchFolder } from '../support/paths';
import { reopened } from '../support/reopened';
import { planted, sdkSkills } from '../support/skills';

const outcomesOf = (trace) => trace.history.skills.all.map(({ outcome }) => outcome);
const cli = (...args: string[]) => runCli(args, defer);
const command = (words: string[]) => ['--', process.execPath, ...words];

async function listed(words: string[], options = {}) {
  const server = await connect(words, options);
  await server.listed();
  return { ...server, driver: new Driver(server.connection) };
}

test.each(['legacy', 'modern'])(
  "the SDK's skills are verified in the %s era, on request",
  async (protocol) => {
    const { driver, trace, traceText, connection } = await listed(sdkSkills(defer).words, {
      protocol,
    });
    expect(connection.state.lists.skills.count).toBe(3);
    expect(traceText()).not.toContain('resources/read');

    expect((await skillsStep(driver)).verdict).toMatchObject({
      status: 'passed',
      detail: '3 verified',
    });
    expect(driver.problems().map(({ detail }) => detail)).toEqual([]);
    await connection.close();
    expect(outcomesOf(reopened(trace.path))).toEqual(['verified', 'verified', 'verified']);
  },
);

const FAULTS = [
  ['digest', 'skill-digest', 'failed'],
  ['error-code', 'skill-get', 'verified'],
  ['unlisted-in-folder', 'skill-unlisted-file', 'failed'],
  ['unlisted-in-list', 'skill-unlisted-file', 'failed'],
  ['dynamic', 'skill-dynamic', 'unverifiable'],
];
const MORE_FAULTS = [
  ['no-resources', 'skill-capability', 'verified'],
  ['no-get', 'skill-get', 'failed'],
  ['no-directories', 'skill-directory', 'failed'],
  ['get-refuses', 'skill-get', 'failed'],
  ['get-differs', 'skill-get-differs', 'doubtful'],
  ['name', 'skill-name', 'failed'],
  ['uri', 'skill-uri', 'failed'],
  ['listed-twice', 'skill-uri', 'failed'],
  ['description', 'skill-front-matter', 'failed'],
  ['file-twice', 'skill-manifest', 'failed'],
  ['no-main', 'skill-manifest', 'failed'],
  ['no-manifest', 'skill-manifest', 'failed'],
  ['outside', 'skill-manifest', 'failed'],
  ['bare-digest', 'skill-manifest', 'failed'],
  ['crlf', 'skill-digest', 'failed'],
  ['size', 'skill-digest', 'failed'],
  ['front-matter', 'skill-front-matter-differs', 'failed'],
  ['date', 'skill-ambiguous-yaml', 'doubtful'],
  ['unreadable', 'skill-unreadable-file', 'failed'],
  ['folder-lacks-file', 'skill-directory', 'failed'],
];

async function expectFound(fault: string, rule: string, outcome: string) {
  const { driver, trace } = await listed(planted(fault));
  const { verdict } = await skillsStep(driver);
  const problems = driver.problems();
  expect([...new Set(problems.map(({ rule }) => rule.id))]).toEqual([rule]);
  expect(outcomesOf(trace)).toEqual([outcome]);
  expect(verdict.status).toBe(problems[0].rule.severity === 'error' ? 'failed' : 'passed');
}
test.each(FAULTS)('%s is reported by %s alone', expectFound);
test.each(MORE_FAULTS)('%s is reported by %s alone', { tags: ['extended'] }, expectFound);

test('a file past the budget is not read, and its skill is not verified', async () => {
  const { driver } = await listed(planted('none'));
  const [entry] = (await driver.list('skills')).skills;
  expect((await verifySkill(driver, entry)).outcome).toBe('verified');
  for (const budget of [
    { files: 1, bytes: 1000 },
    { files: 9, bytes: entry.resources[0].size },
  ])
    expect(await verifySkill(driver, entry, budget)).toMatchObject({
      outcome: 'incomplete',
      files: [{ status: 'verified' }, { status: 'unread' }],
    });
});

test('a server that exits during a read fails the step', async () => {
  const { driver } = await listed(planted('exits'));
  expect(await skillsStep(driver)).toMatchObject({
    verdict: { status: 'failed', detail: '1 not fully read' },
    failure: { kind: 'unreachable' },
  });
});

test('a server without the extension is not asked, and its output does not name skills', async () => {
  const { stdout, traceText } = await cli('list', '--json', ...command(planted('undeclared')));
  expect(Object.keys(JSON.parse(stdout))).toEqual([
    'tools',
    'resources',
    'resourceTemplates',
    'prompts',
  ]);
  expect(traceText()).not.toContain('skills/list');
});

test('a stored snapshot keeps its skills, and one without any still compares', () => {
  const [withSkills, without] = ['snapshot-v1-skills.json', 'snapshot-v1.json'].map((name) =>
    readSnapshot(readFileSync(join(ROOT, 'tests', 'formats', name), 'utf8'), name),
  );
  const changes = (before, after) =>
    compareLists(before, after).filter(({ kind }) => kind === 'skill');
  expect(changes(withSkills, without)).toEqual([
    { kind: 'skill', name: 'skill://refunds/SKILL.md', breaking: true, message: 'removed' },
  ]);
  expect(changes(without, withSkills)).toMatchObject([{ breaking: false, message: 'added' }]);
  expect(snapshotOf(without)).not.toHaveProperty('skills');
});

test(
  'check records skills that list, mock, snapshot and diff then use',
  { tags: ['extended'] },
  async () => {
    const { folder, words } = sdkSkills(defer);
    const [trace, baseline, changed] = ['t.jsonl', 'a.json', 'b.json'].map((name) =>
      join(scratchFolder(defer), name),
    );
    const checked = await cli('check', '--protocol', 'legacy', '--trace', trace, ...command(words));
    expect(checked).toMatchObject({ code: 0, stdout: expect.stringContaining('3 verified') });
    expect((await cli('list', trace, 'skills')).stdout).toMatch(
      /skill:\/\/refunds\/SKILL.md +refunds +处理退款/,
    );
    const mocked = await cli('check', '--strict', ...command([CLI, 'mock', trace]));
    expect(mocked.stdout).toMatch(/pass +verify skills \(modern\).* 3 verified/);
    expect(mocked.code).toBe(0);

    await cli('snapshot', trace, '--output', baseline);
    rmSync(join(folder, 'review', 'empty.txt'));
    writeFileSync(
      join(folder, 'refunds', 'SKILL.md'),
      '---\nname: refunds\ndescription: New\n---\n',
    );
    await cli('snapshot', '--output', changed, ...command(words));
    const { changes } = JSON.parse((await cli('diff', baseline, changed, '--json')).stdout);
    expect(
      changes
        .filter(({ kind }) => kind === 'skill')
        .map(({ breaking, message }) => [breaking, message]),
    ).toEqual([
      [true, 'file empty.txt removed'],
      [false, 'description changed'],
      [false, 'released removed'],
      [false, 'version removed'],
      [false, 'file SKILL.md changed'],
    ]);
  },
);
