import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createValidator } from '@/lib/schema/validate';
import { EvalsFile } from '@/proxy/evals/evals-file';
import { runCli } from '../support/cli';
import { defer } from '../support/connect';
import { lunchModel } from '../support/lunch-model';
import { projectWith, ROOT, testServer } from '../support/paths';
import { scriptedModel } from '../support/scripted-model';

const SERVER = testServer('lunch.js');
const V1 = join('tests', 'formats', 'evals-v1.json');
const HUNGRY = { name: '饿了', prompt: '我有点饿', expect: { calls: [{ tool: 'choose_lunch' }] } };
const FORGED = '::error::forged \x1b[2J</failure>';

/** Runs one case with a model that passes it, and one that picks another tool. */
async function compareModels(...flags: string[]) {
  const model = await scriptedModel(defer, (request) =>
    request.body.model === 'scripted'
      ? lunchModel(request)
      : { reasoning: `An order, maybe.\n${FORGED}`, calls: [['orders_get', '{"id":1}']] },
  );
  const evals = JSON.stringify({ version: 1, evals: [HUNGRY] });
  const cwd = projectWith({ 'mcp-inspect.evals.json': evals }, defer);
  const args = ['eval', SERVER, ...model.flags, '--model', 'weak', '--runs', '5', ...flags];
  return { cwd, ...(await runCli(args, defer, { cwd, env: { GITHUB_WORKSPACE: undefined } })) };
}

test('a version 1 file passes', async () => {
  const { flags } = await scriptedModel(defer, lunchModel);
  const { code, stdout } = await runCli(['eval', SERVER, '--evals', V1, '--json', ...flags], defer);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { passed: true, models: [{ name: 'scripted', passed: 6, failed: 0, errors: 0, skipped: 0 }] },
  ]);
});

test('models stand side by side, and a failure shows both tools and the reasoning', async () => {
  const { code, stdout, cwd } = await compareModels(
    ...['--trace', 'run.jsonl', '--reporter', 'junit', '--output', 'junit.xml'],
  );
  expect(code).toBe(6);
  expect(stdout).toMatch(/scripted +weak\n饿了 +pass 5\/5 \(57-100%\) +FAIL 0\/5 \(0-43%\)\n/);
  expect(stdout).toMatch(/Tokens +500 in, 100 out/);
  expect(stdout).toContain(`  The model called "orders.get" instead of "choose_lunch".
    expected | choose_lunch: Picks a dish for a hungry user.
    chosen   | orders.get: Finds an order.
  What the model did:
    called   | orders.get {"id":1}
    thought  | An order, maybe.`);
  expect(stdout).toMatch(/run: npx mcp-inspect .*run\.jsonl/);
  expect(stdout).not.toContain('\x1b');

  const junit = readFileSync(join(cwd, 'junit.xml'), 'utf8');
  expect(junit).toContain('<testsuite name="weak" tests="1" failures="1" errors="0"');
  expect(junit.split('</failure>')).toHaveLength(2);
});

test("the github reporter annotates the case's line, and obeys no model", async () => {
  const { stdout } = await compareModels('--reporter', 'github');
  expect(stdout.split('\n').filter((line) => /^\s*::/.test(line))).toEqual([
    expect.stringMatching(/^::error file=mcp-inspect\.evals\.json,line=1,title=饿了 \(weak\)::/),
  ]);
});

test('a file that is missing, or has no case, is an error and no pass', () => {
  const folder = projectWith({ 'none.json': '{"version":1,"evals":[]}', 'empty.json': '' }, defer);
  const read = (name: string) => () => new EvalsFile(join(folder, name)).casesToRun();
  expect(read('none.json')).toThrow('has no evals');
  expect(read('empty.json')).toThrow('is empty');
  expect(read('other.json')).toThrow('does not exist');
});

test('the shipped schema and the reader take real files, and the schema refuses an unknown key', () => {
  const read = (path: string) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
  const validate = createValidator(read('dist/evals.schema.json'));
  for (const path of [V1, 'examples/smoke-checks/mcp-inspect.evals.json']) {
    expect(validate(read(path))).toEqual([]);
    expect(new EvalsFile(join(ROOT, path)).casesToRun()).toHaveLength(4);
  }
  expect(validate({ version: 1, evals: [{ ...HUNGRY, run: 2 }] })).toMatchObject([
    { path: ['evals', '0', 'run'] },
  ]);
});
