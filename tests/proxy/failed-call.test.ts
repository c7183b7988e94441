import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/cli';
import { projectWith, testServer } from '../support/paths';
import { hasPython, MODERN_PYTHON } from '../support/python';
import { scriptedModel } from '../support/scripted-model';

const run = (...args: string[]) => runCli(args, onTestFinished);

test.skipIf(!hasPython)(
  "call prints a Python tool's exception and line, and no library frame",
  async () => {
    const file = testServer('raises.py');
    const { code, stdout, stderr } = await run(
      'call',
      'price',
      'city=上海',
      '--json',
      '--',
      MODERN_PYTHON,
      file,
    );
    expect([code, JSON.parse(stdout).isError]).toEqual([5, true]);
    expect(stderr).toContain(`  | KeyError: '上海'\n  |   ${file}:13 in price\n`);
    expect(stderr).not.toContain('site-packages');
  },
);

test.skipIf(!hasPython)(
  "chat prints each call's exception once, and no library frame",
  { tags: ['extended'] },
  async () => {
    const asks = (city) => ({ calls: [['price', JSON.stringify({ city })]] });
    const { flags } = await scriptedModel(onTestFinished, asks('上海'), asks('巴黎'), {
      text: '好',
    });
    const server = ['--', MODERN_PYTHON, testServer('raises.py')];
    const { stderr } = await run('chat', '多少钱', '--yes', ...flags, ...server);
    expect(stderr.match(/KeyError.*/g)).toEqual(["KeyError: '上海'", "KeyError: '巴黎'"]);
    expect(stderr).not.toContain('site-packages');
  },
);

test.each(['late', 'crash'])("call prints the place of Node's error once: %s", async (tool) => {
  const { stderr } = await run('call', testServer('throws.js'), tool);
  expect(stderr).toContain(
    `  | RangeError: out of stock\n  |   ${testServer('throws.js')}:18:17\n`,
  );
  expect(stderr.match(/throws\.js:18:17/g)).toHaveLength(1);
});

test('a failed check has the exception of its own call', async () => {
  const check = { name: 'works', method: 'tools/call', params: { name: 'crash' } };
  const checks = JSON.stringify({ version: 1, checks: [check] });
  const path = join(projectWith({ 'checks.json': checks }, onTestFinished), 'checks.json');
  const { stdout } = await run('check', testServer('throws.js'), '--checks', path);
  expect(stdout).toContain('during the call:\n    | RangeError: out of stock\n');
});
