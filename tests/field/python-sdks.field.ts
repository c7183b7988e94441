import { delimiter, dirname, join } from 'node:path';
import { describe, expect } from 'vitest';
import { runCli } from '../support/cli';
import { commandIn, rewrite } from '../support/fixes';
import { unusedPort } from '../support/http-servers';
import { runOrThrow } from '../support/installs';
import { projectWith } from '../support/paths';
import { installUv, PYTHON_SDKS } from '../support/python-environments';
import { defer, test } from './support/field-test';
import {
  activated,
  ADD_TOOL,
  LOW_LEVEL,
  MAIN_BLOCK,
  SERVER_CLASSES,
} from './support/python-servers';

const project = (files: Record<string, string>) => projectWith(files, defer);
const SUM = { code: 0, stdout: expect.stringContaining('3') };
const FASTMCP_1 = `from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("sums")${ADD_TOOL}`;
const MCP_SERVER_2 = `from mcp.server.mcpserver import MCPServer\nmcp = MCPServer("sums")${ADD_TOOL}`;

/** Calls the tool. `fix` is the last line of a failure. */
async function add(cwd: string, env: Record<string, string>, ...target: string[]) {
  const call = ['add', 'a=1', 'b=2'];
  const words = target.length > 1 ? [...call, '--', ...target] : [...target, ...call];
  const { code, stdout, stderr } = await runCli(['call', ...words], defer, {
    cwd,
    env: { FASTMCP_CHECK_FOR_UPDATES: 'off', ...env },
  });
  return { code, stdout, stderr, fix: stderr.trim().split('\n').at(-1) };
}

const withUv = async () => ({ PATH: dirname(await installUv()) + delimiter + process.env.PATH });

describe.each(Object.entries(SERVER_CLASSES))('%s', (sdk, imports) => {
  test('a file in a src layout, with no main block and its tools in another module', async ({
    need,
  }) => {
    const cwd = project({
      'pyproject.toml': '',
      'src/sums/__init__.py': '',
      'src/sums/server.py': `${imports}\nmcp = Server("sums")\nfrom . import tools`,
      'src/sums/tools.py': `from sums.server import mcp${ADD_TOOL}`,
    });
    const env = await need(() => activated(sdk));
    expect(await add(cwd, env, 'src/sums/server.py')).toMatchObject(SUM);
  });

  test('an async factory, whose tool runs in the loop that made it', async ({ need }) => {
    const source = `import asyncio
${imports}
async def make():
    mcp, loop = Server("sums"), asyncio.get_running_loop()
    @mcp.tool()
    async def add(a: int, b: int) -> int:
        return a + b if asyncio.get_running_loop() is loop else 0
    return mcp`;
    const env = await need(() => activated(sdk));
    expect(await add(project({ 'server.py': source }), env, 'server.py:make')).toMatchObject(SUM);
  });

  const transports = sdk.startsWith('mcp') ? ['sse', 'streamable-http'] : ['streamable-http'];
  test.for(transports)('a file that serves %s', async (transport, { need }) => {
    const port = `port=${await unusedPort()}`;
    const [made, run] =
      sdk === 'mcp-1' ? [port, ''] : ['', sdk === 'mcp-2' ? port : `${port}, path="/api/tools"`];
    const source = `${imports}\nmcp = Server("sums", ${made})${ADD_TOOL}mcp.run(transport="${transport}", ${run})`;
    const env = await need(() => activated(sdk));
    expect(await add(project({ 'server.py': source }), env, 'server.py')).toMatchObject(SUM);
  });
});

test.for(Object.entries(LOW_LEVEL))(
  'the low-level server of %s',
  async ([sdk, source], { need }) => {
    const env = await need(() => activated(sdk));
    const cwd = project({ 'server.py': source });
    expect(await add(cwd, env, 'server.py')).toMatchObject(SUM);

    const { stdout } = await runCli(
      ['check', 'server.py', '--json', '--protocol', 'legacy'],
      defer,
      { cwd, env },
    );
    const { fix } = JSON.parse(stdout).problems.find(({ rule }) => rule === 'needs-launcher');
    const [, guard, call, opening] = /with: (.+?), where main\(\) awaits (.+) inside "(.+)"/.exec(
      fix,
    );
    const main = `import asyncio, mcp.server.stdio\nasync def main():\n    ${opening}:\n        await ${call}\n${guard}`;
    rewrite(join(cwd, 'server.py'), (text) => text + main);
    expect(await add(cwd, env, 'server.py')).toMatchObject(SUM);
  },
);

test.for(Object.entries(SERVER_CLASSES))(
  'a print in a tool is reported on %s, though it has no flush',
  async ([sdk, imports], { need }) => {
    const tool = ADD_TOOL.replace('    return', '    print("adding")\n    return');
    const cwd = project({ 's.py': `${imports}\nmcp = Server("sums")${tool}${MAIN_BLOCK}` });
    const { stderr } = await add(cwd, await need(() => activated(sdk)), 's.py');
    expect(stderr).toContain('The server printed "adding"');
  },
);

describe('code for the other major version of mcp', () => {
  test.for([
    ['mcp-2', FASTMCP_1],
    ['mcp-1', MCP_SERVER_2],
  ])('runs on %s once it is rewritten as the fix says', async ([sdk, source], { need }) => {
    const [cwd, env] = [project({ 'server.py': source }), await need(() => activated(sdk))];
    const { fix } = await add(cwd, env, 'server.py');
    const [, imports, now, before] = /Write "(.+?)", and (\w+) in place of (\w+)/.exec(fix);
    rewrite(join(cwd, 'server.py'), (text) => text.replace(/.*/, imports).replace(before, now));
    expect(await add(cwd, env, 'server.py')).toMatchObject(SUM);
  });

  const runWithPort = 'mcp.run("stdio", port=1)';
  const withPort = (source: string) => source.replace('"sums")', '"sums", port=1)');
  const raising = (name: string, given: string) =>
    `from mcp import ${name}, ErrorData\n${name}(${given})\n${MCP_SERVER_2}`;
  test.for([
    ['on_list_tools=', 'mcp-2', LOW_LEVEL['mcp-1'], LOW_LEVEL['mcp-2']],
    ['@server.list_tools()', 'mcp-1', LOW_LEVEL['mcp-2'], LOW_LEVEL['mcp-1']],
    ['from MCPServer(…) to run(…)', 'mcp-2', withPort(MCP_SERVER_2), MCP_SERVER_2 + runWithPort],
    ['from run(…) to FastMCP(…)', 'mcp-1', FASTMCP_1 + runWithPort, withPort(FASTMCP_1)],
    [
      'MCPError(code, message)',
      'mcp-2',
      raising('McpError', 'ErrorData(code=1, message="no")'),
      raising('MCPError', '1, "no"'),
    ],
    [
      'from mcp.server.mcpserver import MCPServer',
      'mcp-2',
      'from mcp import FastMCP',
      MCP_SERVER_2,
    ],
  ])('is told "%s" on %s, and then runs', async ([said, sdk, before, after], { need }) => {
    const env = await need(() => activated(sdk));
    expect((await add(project({ 's.py': before }), env, 's.py')).fix).toContain(said);
    expect(await add(project({ 's.py': after }), env, 's.py')).toMatchObject(SUM);
  });
});

describe("a fix's command, typed as it stands", () => {
  const pinned = (sdk: string) => JSON.stringify(PYTHON_SDKS[sdk]);
  const pyproject = (sdk: string) =>
    `[project]\nname = "sums"\nversion = "1"\nrequires-python = ">=3.11"\ndependencies = ${pinned(sdk)}\n`;
  const inline = (sdk: string) => `# /// script\n# dependencies = ${pinned(sdk)}\n# ///\n`;

  async function expectFixWorks(cwd: string, env, target: string[], said: RegExp) {
    const { fix } = await add(cwd, env, ...target);
    expect(fix).toMatch(said);
    await runOrThrow(commandIn(fix), { cwd, env: { ...process.env, ...env } });
    expect(await add(cwd, env, ...target)).toMatchObject(SUM);
  }

  test('pins mcp in a uv project', async ({ need }) => {
    const cwd = project({ 'pyproject.toml': pyproject('mcp-2'), 'server.py': FASTMCP_1 });
    await expectFixWorks(cwd, await need(withUv), ['server.py'], /uv add --project .* "mcp<2"$/);
  });

  test("adds a package to a script's inline metadata, under a host's command", async ({ need }) => {
    const cwd = project({ 's.py': `${inline('mcp-2')}import yaml\n${MCP_SERVER_2}${MAIN_BLOCK}` });
    const command = ['uv', 'run', 's.py'];
    await expectFixWorks(cwd, await need(withUv), command, /uv add --script .* PyYAML$/);
  });

  test('installs the version of mcp that the code needs into an empty environment', async ({
    need,
  }) => {
    const [cwd, env] = [project({ 'server.py': FASTMCP_1 }), await need(withUv)];
    await runOrThrow([await installUv(), 'venv'], { cwd });
    await expectFixWorks(cwd, env, ['server.py'], /has no module "mcp".*"mcp<2"$/);
  });

  test('names the Python of the project, when the command runs another', async ({ need }) => {
    const [cwd, env] = [project({ 's.py': MCP_SERVER_2 + MAIN_BLOCK }), await need(withUv)];
    const uv = await installUv();
    await runOrThrow([uv, 'venv'], { cwd });
    await runOrThrow([uv, 'pip', 'install', ...PYTHON_SDKS['mcp-2']], { cwd });
    const { fix } = await add(cwd, env, join(dirname(uv), 'python'), 's.py');
    const [, python] = /with its Python: "?(.+?)"?$/.exec(fix);
    expect(await add(cwd, env, python, 's.py')).toMatchObject(SUM);
  });

  test('a script with inline metadata and no main block needs none', async ({ need }) => {
    const cwd = project({ 's.py': inline('mcp-1') + FASTMCP_1 });
    expect(await add(cwd, await need(withUv), 's.py')).toMatchObject(SUM);
  });
});
