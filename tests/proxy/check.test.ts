import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createValidator } from '@/lib/schema/validate';
import { cannedServer, toolWith } from '../support/canned';
import { runCli } from '../support/cli';
import { defer, faulty } from '../support/connect';
import { modernHandler, serve } from '../support/http-servers';
import { projectWith, ROOT } from '../support/paths';

const FILE = 'mcp-inspect.checks.json';
const go = (name: string, expected?: object) => ({
  name,
  method: 'tools/call',
  params: { name: 'go' },
  expect: expected,
});

async function check(server: string[], flags = '', checks?: object[] | string) {
  const text =
    typeof checks === 'string' ? checks : JSON.stringify({ version: 1, checks }, undefined, 2);
  const cwd = projectWith(checks ? { [FILE]: text } : {}, defer);
  const cli = await runCli(['check', ...flags.split(' ').filter(Boolean), '--', ...server], defer, {
    cwd,
    env: { GITHUB_WORKSPACE: dirname(cwd) },
  });
  return { ...cli, cwd, report: () => JSON.parse(cli.stdout) };
}

test('with no set-up it lists and pings, calls no tool, and fails on a warning only if strict', async () => {
  const { code, report, traceText } = await check(faulty('pages'), '--json');
  expect([code, report()]).toMatchObject([
    0,
    { passed: true, eras: { legacy: '2025-11-25', modern: null } },
  ]);
  expect(report().steps.map(({ name, detail }) => [name, detail])).toEqual([
    ['connect', 'stdio, 2025-11-25'],
    ['tools/list', '3 tools'],
    ['resources/list', '3 resources'],
    ['resources/templates/list', '3 templates'],
    ['prompts/list', '3 prompts'],
    ['ping', undefined],
  ]);
  expect(traceText()).not.toContain('tools/call');
  expect((await check(faulty('pages'), '--strict --protocol legacy')).code).toBe(6);
  expect(
    (await check(faulty('pages'), '--strict --protocol legacy --silence no-description')).code,
  ).toBe(0);
});

test('an error fails it, with its fix', async () => {
  expect(await check(faulty('booting'))).toMatchObject({
    code: 6,
    stdout: expect.stringMatching(/\[stray-stdout\].*Fix: Log to stderr/s),
  });
});

test.each([
  [{}, { modern: '2026-07-28', legacy: '2025-11-25' }],
  [{ legacy: 'reject' }, { modern: '2026-07-28', legacy: null }],
])('a server with %j serves %j, and its checks run once', async (options, eras) => {
  const { origin } = await serve(modernHandler(options), defer);
  const adds = {
    ...go('adds', { contains: '3' }),
    params: { name: 'add', arguments: { a: 1, b: 2 } },
  };
  const { code, report } = await check([origin], '--json', [adds]);
  expect([code, report().eras]).toEqual([0, eras]);
  expect(report().steps.filter(({ kind }) => kind === 'check')).toHaveLength(1);
});

test('a server that never answers the other era lacks it', async () => {
  const { code, report } = await check(faulty('ignores-discovery'), '--json');
  expect([code, report().eras.modern]).toEqual([0, null]);
});

test("a failure shows its place, expected beside actual, and the server's stderr", async () => {
  const { code, stdout } = await check(faulty('logs-info'), '', [
    go('fine'),
    go('sums', { result: { content: [{ type: 'image' }] } }),
  ]);
  expect(code).toBe(6);
  expect(stdout).toMatch(/^pass {2}fine .*\nFAIL {2}sums /m);
  expect(stdout).toContain(
    `FAIL sums  ${FILE}:11\n  at /result/content/0/type\n    expected | "image"\n    actual   | "text"\n  The server's stderr:`,
  );
  expect(stdout).toContain('| INFO up');
});

test('a server that dies is exit code 4, and the rest is skipped', async () => {
  const { code, report } = await check(faulty('dies-in-call'), '--json', [go('a'), go('b')]);
  expect([code, report().steps.slice(-2)]).toMatchObject([
    4,
    [{ status: 'failed', stderr: expect.arrayContaining(['no key']) }, { status: 'skipped' }],
  ]);
  expect((await check(faulty('dies-at-start'))).code).toBe(4);
});

test('a file at fault is refused before the server is started', async () => {
  const { code, stderr, traceText } = await check(
    faulty('healthy'),
    '',
    '\uFEFF{"version":1,\r\n"chekcs":[]}',
  );
  expect([code, stderr, traceText()]).toEqual([
    1,
    expect.stringContaining(`${FILE}:2:1: Unknown key "chekcs". Did you mean checks?`),
    '',
  ]);
  expect((await check(faulty('healthy'), '--checks gone.json')).stderr).toContain(
    'Cannot read gone.json',
  );
});

test('an empty file is refused, and a check of a tool that is not listed says so', async () => {
  for (const text of ['\n', '// {"version":1,"checks":[]}\n']) {
    expect(await check(faulty('healthy'), '', text)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is empty'),
    });
  }
  for (const reporter of ['text', 'junit', 'github']) {
    const { stdout } = await check(faulty('healthy'), `--protocol legacy --reporter ${reporter}`, [
      { ...go('a'), params: { name: 'og' } },
    ]);
    expect(stdout).toContain('The server does not list this tool.');
  }
});

test("each reporter keeps a server's text as text", async () => {
  const said = '</failure>&"]]>\x00\x1b[31m\uFFFF100%\n::error::forged';
  const server = cannedServer(
    { ...toolWith({}), 'tools/call': { isError: true, content: [{ type: 'text', text: said }] } },
    defer,
  );
  const reporting = (flags: string) =>
    check(server, `--protocol legacy ${flags}`, [go('a, b: <c>')]);

  const { cwd, stdout: text } = await reporting('--reporter junit --output reports/junit.xml');
  expect(text).toContain('| ::error::forged');
  expect(text).not.toMatch(/^\s*::|[^\P{Cc}\n]/mu);
  const xml = readFileSync(join(cwd, 'reports', 'junit.xml'), 'utf8');
  expect(xml).toContain('tests="7" failures="1"');
  expect(xml).toContain('name="a, b: &lt;c&gt;"');
  expect(xml).toContain('&lt;/failure&gt;&amp;&quot;]]&gt;\uFFFD100%&#10;::error::forged"');

  const commands = (await reporting('--reporter github')).stdout
    .split('\n')
    .filter((line) => line.includes('::'));
  expect(commands).toEqual([
    expect.stringMatching(
      /^::error file=[\w-]+\/mcp-inspect\.checks\.json,line=4,title=a%2C b%3A <c>::.*100%25%0A.*forged$/,
    ),
    expect.stringMatching(/^::warning title=no-description::/),
  ]);
});

test('the shipped schema takes a real file, and refuses an unknown key', () => {
  const read = (path: string) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
  const validate = createValidator(read('dist/checks.schema.json'));
  expect(validate(read('tests/formats/checks-v1.json'))).toEqual([]);
  expect(validate(read('tests/formats/checks-v1-workflow.json'))).toEqual([]);
  expect(validate({ version: 1, checks: [go('a', { contain: 'x' })] })).toMatchObject([
    { path: ['checks', '0', 'expect', 'contain'] },
  ]);
});

test("it reads each tool's view, and fails on one that hosts would not show", async () => {
  const tool = { _meta: { ui: { resourceUri: 'ui://s/view.html' } } };
  const { code, report } = await check(cannedServer(toolWith({}, {}, tool), defer), '--json');
  expect(code).toBe(6);
  expect(report().problems.filter(({ severity }) => severity === 'error')).toMatchObject([
    { rule: 'view-mime-type', item: 'resource ui://s/view.html' },
  ]);
});
