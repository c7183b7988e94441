// The packed program on Windows builds of Node and Python, under Wine.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { afterAll, describe, expect } from 'vitest';
import { findChromium } from '../support/chromium';
import { projectWith, scratchFolder, testServer } from '../support/paths';
import { defer, test as base } from './support/field-test';
import { installWindows, windowsPath, windowsWheels } from './support/wine';

const FOLDER = '我的 项目 (1)';
const HOST = windowsPath(join(import.meta.dirname, 'support', 'windows-host.js'));
const LEAVES_CHILDREN = windowsPath(testServer('leaves-children.js'));
const TYPESCRIPT_SERVER = `import { serve, text } from './by-hand.js';
enum Sky { Clear = '晴' }
serve({ 'tools/call': ({ params }: { params: { arguments: object } }) =>
  text(JSON.stringify([Sky.Clear, params.arguments, process.argv.slice(2), process.env.CITY])) });`;

const installFolder = join(scratchFolder(afterAll), '安装 位置');
let installing: ReturnType<typeof installWindows> | undefined;

/** Each test has a project with a TypeScript server, in a folder with Chinese and spaces in its name. */
const test = base.extend({
  windows: async ({ need }, use) => {
    mkdirSync(installFolder, { recursive: true });
    const { cli, node, start } = await need(() => (installing ??= installWindows(installFolder)));
    const files = {
      [`${FOLDER}/package.json`]: '{"type":"module"}',
      [`${FOLDER}/by-hand.js`]: readFileSync(testServer('by-hand.js'), 'utf8'),
      [`${FOLDER}/天气 server.ts`]: TYPESCRIPT_SERVER,
    };
    const cwd = join(projectWith(files, defer), FOLDER);
    const inProject = (words: string[], env = {}) => start(words, cwd, defer, env);
    await use({
      cwd,
      write: (name: string, text: string | Buffer) => writeFileSync(join(cwd, name), text),
      start: (args: string[], env = {}) => inProject([node, cli, ...args], env),
      run: (args: string[], env = {}) => inProject([node, cli, ...args], env).ended,
      // Python under Wine needs its standard streams to be Windows pipes.
      exec: (line: string) =>
        inProject([
          node,
          '--input-type=commonjs',
          '-e',
          'child_process.execSync(process.argv[1])',
          line,
        ]).ended,
      tap: (wayToStop: string, args: string[]) =>
        inProject([node, HOST, wayToStop, 'node', cli, 'tap', ...args]).ended,
    });
  },
});

/** A word to put in command lines, and the Linux ids of the processes that have it. */
function marked() {
  const mark = randomUUID();
  const running = () =>
    execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(mark))
      .map((line) => parseInt(line));
  defer(() => running().forEach((pid) => process.kill(pid, 'SIGKILL')));
  return { mark, running };
}

test('a TypeScript file answers a call', async ({ windows }) => {
  const { code, stdout } = await windows.run(['call', '天气 server.ts', 'go', 'city=杭州 西湖']);
  expect([code, stdout]).toEqual([0, '["晴",{"city":"杭州 西湖"},[],null]\n']);
});

// The shim that npm writes for a package ends in a trick that Wine 8's cmd lacks. npm's own does not.
test.for([
  ['a .cmd file', ['weather'], ['杭州 西湖', 'C:\\a b\\', 'a&b', '--flag=1']],
  ["npm's own shim", ['npm', 'start', '--silent', '--'], ['--flag']],
])('%s starts a server, with its arguments', async ([, command, args], { windows }) => {
  windows.write(
    'weather.mjs',
    `import { serve, text } from './by-hand.js';
    serve({ 'tools/call': () => text(JSON.stringify(process.argv.slice(2))) });`,
  );
  windows.write('weather.cmd', '@node "%~dp0weather.mjs" %*\r\n');
  windows.write('package.json', '{"type":"module","scripts":{"start":"node weather.mjs"}}');
  const { stdout, stderr } = await windows.run(['call', 'go', '--', ...command, ...args]);
  expect(stdout, stderr).toBe(`${JSON.stringify(args)}\n`);
});

test('a mistyped program is named', async ({ windows }) => {
  const { code, stderr } = await windows.run(['list', '--', 'pyhton', 'main.py']);
  expect(code).toBe(4);
  expect(stderr).toBe('The program "pyhton" was not found on PATH.\nDid you mean "python"?\n');
});

test('a tap says why an argument cannot go to a .cmd file', async ({ windows }) => {
  windows.write('mcp.json', '{"mcpServers":{"a":{"command":"npx","args":["two\\nlines"]}}}');
  const { code, stderr } = await windows.run(['tap', 'mcp.json']);
  expect([code, stderr]).toEqual([4, expect.stringMatching(/could not be started.*line breaks/s)]);
});

test('a config as Notepad saves it starts its server', async ({ windows }) => {
  const server = {
    command: 'cmd',
    args: ['/c', 'node', '--experimental-transform-types', '天气 server.ts', '--flag'],
    cwd: windowsPath(windows.cwd),
    env: { city: '杭州' },
  };
  const config = JSON.stringify({ mcpServers: { 天气: server } }, undefined, 2);
  windows.write('mcp.json', `\uFEFF${config.replaceAll('\n', '\r\n')}`);
  const { stdout, stderr } = await windows.run(['call', '.\\mcp.json', 'go']);
  expect(stdout, stderr).toBe('["晴",{},["--flag"],"杭州"]\n');
});

test('a tap passes a call on, and its trace can be read', async ({ windows }) => {
  const { code, stdout } = await windows.tap('close', ['天气 server.ts', '--trace', '记录.jsonl']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('杭州')]);
  expect((await windows.run(['log', '记录.jsonl'])).stdout).toMatch(/tools\/call +ok/);
});

test.for([
  ['mcp-1', 'from mcp.server.fastmcp import FastMCP as Server'],
  ['mcp-2', 'from mcp.server import MCPServer as Server'],
])("a server on %s runs in its project's .venv", async ([sdk, imports], { windows, need }) => {
  const wheels = windowsPath(await need(() => windowsWheels(sdk)));
  await windows.exec('python -m venv --without-pip .venv');
  windows.write('.venv/Lib/site-packages/sdk.pth', `import site; site.addsitedir(r"${wheels}")\n`);
  const source = `import subprocess, sys
${imports}
mcp = Server("天气")
@mcp.tool()
def forecast(city: str) -> str:
    """查询天气"""
    idle = [sys.executable, "-c", "import time; time.sleep(600)", sys.argv[1]]
    subprocess.Popen(idle, stdin=subprocess.DEVNULL)
    return f"{city}：晴 on {sys.platform}"
`;
  windows.write('天气.py', source);
  const { mark, running } = marked();
  const call = ['call', '天气.py', 'forecast', 'city=杭州', '--', mark];
  const { code, stdout, stderr } = await windows.run(call);
  expect([code, stdout], stderr).toEqual([0, expect.stringContaining('杭州：晴 on win32')]);
  await expect.poll(running).toEqual([]);
});

/** Wine takes its code page from the name of the locale, which has only to exist. */
function inChinese() {
  const locales = scratchFolder(defer);
  symlinkSync('/usr/lib/locale/C.utf8', join(locales, 'zh_CN.UTF-8'));
  return { LOCPATH: locales, LC_ALL: 'zh_CN.UTF-8' };
}

test("Python's stderr in code page 936 is read once the setting names it", async ({ windows }) => {
  windows.write('main.py', 'raise SystemExit("找不到文件")');
  const server = ['--', 'python', 'main.py'];
  const garbled = await windows.run(['list', ...server], inChinese());
  expect(garbled.stderr).toMatch(/\uFFFD.*--stderr-encoding/s);
  const read = await windows.run(['list', '--stderr-encoding', 'gbk', ...server], inChinese());
  expect(read.stderr).toContain('找不到文件');
  expect(read.stderr).not.toContain('encoding');
  const inUtf8 = await windows.run(['list', '-e', 'PYTHONUTF8=1', ...server], inChinese());
  expect(inUtf8.stderr).toContain('找不到文件');
});

describe('no process is left', () => {
  const wrapped = (...args: string[]) => ['--', 'cmd', '/c', 'node', LEAVES_CHILDREN, ...args];

  test.for([
    ['exits', 0],
    ['ignores-input', 0],
    ['crashes', 4],
  ])('by a server behind cmd that %s', async ([mode, exitCode], { windows }) => {
    const { mark, running } = marked();
    const { code, stderr } = await windows.run(['call', 'go', ...wrapped(mark, mode)]);
    expect([code, stderr.match(/started a child/g)?.length]).toEqual([exitCode, 2]);
    await expect.poll(running).toEqual([]);
  });

  test.for([
    ['close', 'exits'],
    ['kill', 'ignores-input'],
    ['close', 'crashes'],
  ])(
    'by a tap that a host stops with %s, of a server that %s',
    async ([way, mode], { windows }) => {
      const { mark, running } = marked();
      const { stderr } = await windows.tap(way, wrapped(mark, mode));
      expect(stderr).toContain('started a child');
      await expect.poll(running).toEqual([]);
    },
  );

  test("and another inspector's server is left alone", async ({ windows }) => {
    const [kept, ended] = [marked(), marked()];
    const page = windows.start(['--no-open', '--port', '0', ...wrapped(kept.mark, 'exits')]);
    await expect.poll(() => page.output().stderr).toContain('Connected to');
    const before = kept.running();
    // The inspector, cmd, the server and its child.
    expect(before).toHaveLength(4);
    await windows.run(['call', 'go', ...wrapped(ended.mark, 'crashes')]);
    await expect.poll(ended.running).toEqual([]);
    expect(kept.running()).toEqual(before);

    page.child.kill('SIGKILL');
    await expect.poll(kept.running).toEqual([]);
  });
});

test('the page calls a tool, follows a save, and reads stderr in GBK', async ({ windows }) => {
  const logsInGbk = `process.stderr.write(Buffer.from('d5d2b2bbb5bdcec4bcfe0a', 'hex'));`;
  windows.write('天气 server.ts', TYPESCRIPT_SERVER + logsInGbk);
  const inspector = windows.start(['--no-open', '--port', '0', '天气 server.ts']);
  await expect.poll(() => inspector.output().stderr).toContain('Connected to');
  const browser = await chromium.launch({ executablePath: findChromium() });
  defer(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await page.goto(inspector.output().stdout.trim());

  await page.getByRole('option', { name: /^go/ }).click();
  await button('Run').click();
  const result = page.getByRole('region', { name: 'Result', exact: true });
  await expect.poll(() => result.textContent()).toContain('晴');

  await page.getByRole('tab', { name: /^Server output/ }).click();
  const output = () => page.getByRole('log', { name: 'Server output' }).textContent();
  await expect.poll(output).toContain('Encoding of stderr');
  windows.write('天气 server.ts', `${TYPESCRIPT_SERVER + logsInGbk} console.error('saved again');`);
  await expect.poll(output).toContain('saved again');

  await page.getByRole('link', { name: /^Server/ }).click();
  await button('Edit or save…').click();
  await page.getByLabel('Encoding of stderr').fill('gbk');
  await button('Connect').click();
  await page.getByRole('tab', { name: /^Server output/ }).click();
  await expect.poll(output).toContain('找不到文件');
});
