// `tap --reload` in real hosts, with Python's servers, and under Wine.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect } from 'vitest';
import { hostNamed } from '@/lib/config/hosts';
import { CLI, projectWith, scratchFolder, testServer } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS } from './support/host-runners';
import { realHost } from './support/real-host';
import { installWindows, windowsPath } from './support/wine';

/** Its tool `save` stands in for the user, and is still running when the tap notices. */
const SAVES_ITSELF = `import pathlib, time
from mcp.server.fastmcp import FastMCP
mcp = FastMCP("s")
VERSION = 1
@mcp.tool()
def save() -> str:
    """Saves."""
    file = pathlib.Path(__file__)
    file.write_text(file.read_text().replace("VERSION = 1", "VERSION = 2", 1))
    time.sleep(1)
    return "it is saved"
@mcp.tool(description=f"Described by version {VERSION}.")
def version() -> str:
    return f"answered by version {VERSION}"
mcp.run()
`;

describe.each(HOST_RUNNERS)('$name', (runner) => {
  test('calls the new code, and lists again if its row says so', async ({ need }) => {
    const host = await need(() => realHost(runner, defer));
    const { python } = await need(() => pythonEnvironment('mcp-1'));
    const server = join(projectWith({ 'server.py': SAVES_ITSELF }, defer), 'server.py');
    const trace = join(scratchFolder(defer), 'trace.jsonl');
    const words = [
      process.execPath,
      CLI,
      'tap',
      '--reload',
      '--trace',
      trace,
      '--',
      python,
      server,
    ];
    host.configureServer('s', words, { MCP_INSPECT_HOME: scratchFolder(defer) });
    const script = ['save', 'version', 'version', 'version'].flatMap((tool) =>
      runner.calls('s', tool, {}),
    );
    const { request, results } = (await host.prompt(['s'], script)).at(-1);
    expect(JSON.stringify(results)).toMatch(/it is saved.*answered by version 2/);
    expect(JSON.stringify(results)).not.toContain('answered by version 1');
    const events = readFileSync(trace, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const listedAgain = events.some(
      ({ run, from, byTap, raw }) =>
        run > 1 && from === 'client' && !byTap && raw.includes('"tools/list"'),
    );
    expect(listedAgain).toBe(hostNamed(runner.name).listsAgain);
    // Gemini CLI lists again, but gives its model the old tools for the rest of the prompt.
    expect(JSON.stringify(request).includes('Described by version 2')).toBe(
      runner.name === 'opencode',
    );
  });
});

test.for([
  ['fastmcp-3', 'legacy'],
  ['fastmcp-4', { pin: '2026-07-28' }],
])('%s reloads an imported module, and tells where it fails', async ([sdk, mode], { need }) => {
  const { python } = await need(() => pythonEnvironment(sdk));
  const server = `from fastmcp import FastMCP
from names import NAME
mcp = FastMCP("s")
mcp.tool(lambda: NAME, name=NAME)
mcp.run()
`;
  const cwd = projectWith({ 'server.py': server, 'names.py': 'NAME = "one"' }, defer);
  let names;
  const onChanged = (_, tools) => (names = tools?.map(({ name }) => name));
  const client = new Client(
    { name: 'host', version: '1' },
    { versionNegotiation: { mode }, listChanged: { tools: { onChanged } } },
  );
  defer(() => client.close());
  const args = [CLI, 'tap', '--reload', '--', python, 'server.py'];
  const env = { MCP_INSPECT_HOME: scratchFolder(defer), FASTMCP_CHECK_FOR_UPDATES: 'off' };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env, cwd, stderr: 'ignore' }),
  );
  await client.listTools();
  const call = async (name) => (await client.callTool({ name })).content[0].text;

  writeFileSync(join(cwd, 'names.py'), '\nNAME = missing');
  await expect.poll(() => call('one'), { interval: 500 }).toMatch(/NameError.*names\.py:2/s);
  writeFileSync(join(cwd, 'names.py'), 'NAME = "two"');
  await expect.poll(() => names).toEqual(['two']);
  expect(await call('two')).toBe('two');
});

test('under Wine, a save reloads, a broken save is told, and no process is left', async ({
  need,
}) => {
  const { cli, node, start } = await need(() => installWindows(scratchFolder(defer)));
  const files = {
    '我的 项目/package.json': '{"type":"module"}',
    '我的 项目/by-hand.js': readFileSync(testServer('by-hand.js'), 'utf8'),
    '我的 项目/天气.js': 'export default 1',
    '我的 项目/server.js': `import { serve, text } from './by-hand.js';
import version from './天气.js';
serve({ 'tools/call': () => text(process.platform + version) });`,
  };
  const cwd = join(projectWith(files, defer), '我的 项目');
  const host = windowsPath(join(import.meta.dirname, 'support', 'saving-host.js'));
  const saves = ['export default 2', 'export default missing', 'export default 3'].join('|');
  const mark = randomUUID();
  const tap = ['node', cli, 'tap', '--reload', '--', 'node', 'server.js', mark];
  const { code, stdout, stderr } = await start([node, host, '天气.js', saves, ...tap], cwd, defer)
    .ended;
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual([
    'win321',
    'win322',
    expect.stringMatching(/ReferenceError.*天气\.js:1/s),
    'win323',
  ]);
  const running = () => execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' });
  await expect.poll(running).not.toContain(mark);
});
