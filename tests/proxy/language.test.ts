import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { displayWidth } from '@/lib/text/styled';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/paths';

const HAN = /\p{sc=Han}/u;

describe.concurrent('the language of a command', () => {
  test.for([
    ['--lang zh call --help', undefined],
    ['call --help --lang=zh_CN', undefined],
    ['--help --lang zh', undefined],
    ['call --help', 'zh'],
  ])('%s, with the variable %s, is Chinese', async ([line, variable], { onTestFinished }) => {
    const env = { MCP_INSPECT_LANG: variable };
    const { code, stdout } = await runCli(line.split(' '), onTestFinished, { env });
    expect(code).toBe(0);
    expect(stdout).toMatch(/^用法：.*\n\n.*。\n\n示例：\n/);
    const options = stdout.slice(stdout.search(/^.*选项：$/m)).split('\n');
    expect(options.filter((row) => displayWidth(row) > 80)).toEqual([]);
    expect(options.filter((row) => /^\S/.test(row) && !HAN.test(row))).toEqual([]);
  });

  test('--lang overrides the variable, and help leads with examples', async ({
    onTestFinished,
  }) => {
    const env = { MCP_INSPECT_LANG: 'zh' };
    const { stdout } = await runCli(['list', '--lang', 'en', '-h'], onTestFinished, { env });
    expect(stdout).toMatch(/^Usage: .*\n\n.*\n\nExamples:\n {2}mcp-inspect list server\.ts\n/);
    expect(stdout).not.toMatch(HAN);
  });

  test.for([
    ['list --jsno', "错误：未知选项 '--jsno'\n（是不是想写 --json？）\n用法："],
    ['list --timeout x', "的参数 'x' 无效。请输入 1 到"],
    ['list --transport x', "的参数 'x' 无效。可选值：stdio, http, sse。"],
    ['check --json --reporter junit', "不能与选项 '--json' 同时使用"],
    ['call --demo', '错误：缺少 TOOL。\n用法：mcp-inspect call TARGET TOOL [key=value ...] [选项]'],
  ])('the error of %s is Chinese', async ([line, error], { onTestFinished }) => {
    const { code, stderr } = await runCli([...line.split(' '), '--lang', 'zh'], onTestFinished);
    expect([code, stderr]).toEqual([1, expect.stringContaining(error)]);
  });

  test('an unknown language is an error in --lang', async ({ onTestFinished }) => {
    const { code, stderr } = await runCli(['list', '--demo', '--lang', 'xx'], onTestFinished);
    expect([code, stderr]).toEqual([1, expect.stringContaining('Set --lang to one of: en, zh')]);
  });

  test('neither a wrong variable nor the --lang of a server affects a tap', async ({
    onTestFinished,
  }) => {
    const server = [process.execPath, '-p', 'process.argv.slice(1).join()', '--', '--lang', 'xx'];
    const env = { MCP_INSPECT_LANG: 'xx' };
    const { code, stdout, stderr } = await runCli(['tap', '--', ...server], onTestFinished, {
      env,
    });
    expect([code, stdout.trim()]).toEqual([0, '--lang,xx']);
    expect(stderr).toContain('Set MCP_INSPECT_LANG to one of');
  });

  test('--cli stays English', async ({ onTestFinished }) => {
    const env = { MCP_INSPECT_LANG: 'zh' };
    const { code, stderr } = await runCli(['--lang', 'zh', '--cli'], onTestFinished, { env });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^[ -~\n]+$/)]);
  });

  test.for([
    { reporter: 'junit' },
    { reporter: 'text' },
    { reporter: 'json' },
    { reporter: 'github' },
  ])(
    'check aligns its Chinese columns, and writes English as $reporter',
    { tags: ['extended'] },
    async ({ reporter }, { onTestFinished }) => {
      const cwd = scratchFolder(onTestFinished);
      const checks = [{ name: 'Cancelled.', method: 'ping', expect: { result: { a: 1 } } }];
      writeFileSync(join(cwd, 'mcp-inspect.checks.json'), JSON.stringify({ version: 1, checks }));
      const line = `check --demo --protocol legacy --lang zh --reporter ${reporter} --output report`;
      const { code, stdout } = await runCli(line.split(' '), onTestFinished, { cwd });
      expect(code).toBe(6);
      expect(stdout).toMatch(/^失败 {2}Cancelled\. /m);
      expect(stdout).toContain('    预期     | 1\n    实际     | ');
      expect(stdout).toMatch(/^失败：\d+ .通过，1 .失败/m);
      const starts = stdout.match(/^(?:通过|失败) {2}.*? {2}(?=\d)/gm).map(displayWidth);
      expect(new Set(starts).size).toBe(1);
      expect(readFileSync(join(cwd, 'report'), 'utf8')).not.toMatch(HAN);
    },
  );
});
