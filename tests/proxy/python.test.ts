import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { pythonLaunch } from '@/proxy/launch/python';
import { connect, defer, textOf } from '../support/connect';
import { projectWith, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';

const WINDOWS = process.platform === 'win32';
const INTERPRETER = WINDOWS ? 'Scripts/python.exe' : 'bin/python';
const program = (name: string) => `tools/${name}${WINDOWS ? '.exe' : ''}`;

const project = (files: Record<string, string>) => projectWith(files, defer);

describe('choosing the Python', () => {
  const MAIN = 'if __name__ == "__main__":\r\n    mcp.run()';
  function commandIn(files: Record<string, string>, active?: string) {
    const folder = project({ 'src/server.py': MAIN, ...files });
    const target = { kind: 'file' as const, path: join(folder, 'src/server.py'), args: [] };
    // As under --clean-env, which keeps the variable from the server.
    vi.stubEnv('VIRTUAL_ENV', active && join(folder, active));
    defer(() => vi.unstubAllEnvs());
    const env = { PATH: join(folder, 'tools') + delimiter };
    const { command, args } = pythonLaunch(target, { cwd: folder, env }, { target });
    return [command, ...args].join(' ').replaceAll(folder, '.').replaceAll('\\', '/');
  }
  const all = {
    [`.venv/${INTERPRETER}`]: '',
    [`active/${INTERPRETER}`]: '',
    'pyproject.toml': '',
    [program('uv')]: '',
  };

  test('an active environment, else a nearby one', () => {
    expect(commandIn(all, 'active')).toBe(`./active/${INTERPRETER} ./src/server.py`);
    expect(commandIn(all)).toBe(`./.venv/${INTERPRETER} ./src/server.py`);
  });

  test('else uv, for a project or for inline metadata', () => {
    expect(commandIn({ 'pyproject.toml': '', [program('uv')]: '' })).toBe(
      'uv run --project . python ./src/server.py',
    );
    expect(
      commandIn({ 'src/server.py': `# /// script\r\n# ///\r\n${MAIN}`, [program('uv')]: '' }),
    ).toContain('--with-requirements ./src/server.py');
    expect(commandIn({ ...all, 'src/server.py': `# /// script\n# ///\n${MAIN}` })).toMatch(/^uv /);
  });

  test.each(['for line in sys.stdin: pass', 'while True:\r\n  sys.stdin.readline()', 'serve()'])(
    'a file with %j runs as a script, though it has no main block',
    (source) => {
      expect(commandIn({ 'src/server.py': source })).toMatch(/^python3? \.\/src\/server\.py$/);
    },
  );

  test("else the system's", () => {
    expect(commandIn({ 'pyproject.toml': '' })).toBe(
      `${WINDOWS ? 'python' : 'python3'} ./src/server.py`,
    );
  });
});

const [UNBUFFERED, UTF_8] = [{ PYTHONUNBUFFERED: '1' }, { PYTHONIOENCODING: 'utf-8' }];
const ALL_FRAMES = { FASTMCP_ENABLE_RICH_TRACEBACKS: 'false' };

test.each([
  ['from mcp.server.fastmcp import FastMCP', 'none', {}, { ...UNBUFFERED, ...UTF_8 }],
  ['from fastmcp import FastMCP', 'mcp-1.30.0', {}, { ...UNBUFFERED, ...UTF_8, ...ALL_FRAMES }],
  ['from fastmcp import FastMCP', 'mcp-2.4.1', {}, { ...UTF_8, ...ALL_FRAMES }],
  [
    'from fastmcp import FastMCP',
    'mcp-1.30.0',
    { stderrEncoding: 'gbk' },
    { ...UNBUFFERED, ...ALL_FRAMES },
  ],
  ['from fastmcp import FastMCP', 'mcp-1.30.0', { cleanEnv: true }, {}],
  ['for line in sys.stdin: pass', 'mcp-1.30.0', {}, {}],
])('a file with %j, on %s and with %j, gets the variables %j', (source, mcp, settings, added) => {
  const library = WINDOWS ? 'Lib' : 'lib/python3.12';
  const cwd = project({
    'server.py': source,
    [`.venv/${INTERPRETER}`]: '',
    [`.venv/${library}/site-packages/${mcp}.dist-info/METADATA`]: '',
  });
  const target = { kind: 'file' as const, path: join(cwd, 'server.py'), args: [] };
  expect(pythonLaunch(target, { cwd, env: {} }, { target, ...settings }).env).toEqual(added);
});

describe('real FastMCP servers', { tags: 'extended' }, () => {
  beforeEach(({ skip }) => skip(!hasPython, NO_PYTHON));
  const defining = (name: string) =>
    `from mcp.server.fastmcp import FastMCP\n${name} = FastMCP("${name}")\n`;
  const start = async (source: string, suffix = '') =>
    (await connect([join(project({ 'server.py': source, 'helper.py': '' }), 'server.py') + suffix]))
      .state;

  test('a file with no main block', async () => {
    const { state, call } = await connect([testServer('weather.py')]);
    expect(state.handshake?.serverName).toBe('天气');
    expect(textOf(await call('forecast', { place: { city: '杭州' } }))).toBe('杭州未来1天：晴');
  });

  test.each([
    [
      'a main block',
      `${defining('a')}${defining('b')}if __name__ == '__main__':\n    b.run()`,
      '',
      'b',
    ],
    ['a named object', defining('mcp') + defining('other'), ':other', 'other'],
    ['an import from beside it, and a BOM', `\uFEFFimport helper\n${defining('app')}`, '', 'app'],
    [
      'a tool that calls subprocess.run',
      `${defining('server')}def f():\n    subprocess.run([])`,
      '',
      'server',
    ],
    ['a factory', `${defining('mcp')}def make():\n    return FastMCP("made")`, ':make', 'made'],
    ['a low-level server', 'from mcp.server import Server\nserver = Server("low")', '', 'low'],
  ])('a file with %s', async (_, source, suffix, name) => {
    expect((await start(source, suffix)).handshake?.serverName).toBe(name);
  });

  test.each(['', 'if __name__ == "__main__":\n    mcp.run()'])(
    'a file in a package, with a relative import and %j',
    async (main) => {
      const folder = project({
        'src/w/__init__.py': '',
        'src/w/names.py': defining('mcp'),
        'src/w/server.py': `from .names import mcp\n${main}`,
      });
      expect((await connect([join(folder, 'src/w/server.py')])).state.handshake?.serverName).toBe(
        'mcp',
      );
    },
  );

  test('a missing variable gets the way to set it', async () => {
    expect((await start('import os\nos.environ["NO_SUCH_KEY"]')).diagnosis?.fix).toContain(
      '-e NO_SUCH_KEY=',
    );
  });

  test('a wrong object name gets the right ones', async () => {
    expect((await start(defining('mcp'), ':app')).diagnosis?.evidence.join()).toMatch(
      /no MCP server named app.*server\.py:mcp/,
    );
  });

  test('a missing module names the Python that lacks it', async () => {
    expect((await start('import no_such_module')).diagnosis?.fix).toMatch(
      /python.*has no module "no_such_module"/,
    );
  });
});
