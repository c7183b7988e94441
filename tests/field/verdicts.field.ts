import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { runCli } from '../support/cli';
import { npmProject } from '../support/installs';
import { projectWith, referenceServer, scratchFolder } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';

const IMPORTS = {
  'mcp-1': 'from mcp.server.fastmcp import FastMCP',
  'mcp-2': 'from mcp.server.mcpserver import MCPServer as FastMCP',
  'fastmcp-2': 'from fastmcp import FastMCP',
  'fastmcp-3': 'from fastmcp import FastMCP',
  'fastmcp-4': 'from fastmcp import FastMCP',
};

const server = (sdk: string, tools: string) => `${IMPORTS[sdk]}
import datetime, json, sys
from typing import Annotated, Literal, Optional, Union
from pydantic import BaseModel, Field
mcp = FastMCP("shop")
class Tea(BaseModel):
    name: str
    price: float
    picked: datetime.date = datetime.date(2026, 4, 1)
    note: Optional[str] = None
tea = Tea(name="龙井", price=18)
${tools}
mcp.run()
`;
const tool = (signature: string, body: string) => `@mcp.tool()
def ${signature}:
    "Does it."
    ${body}
`;
const calls = (names: string[], args = {}) =>
  JSON.stringify({
    version: 1,
    checks: names.map((name) => ({
      name,
      method: 'tools/call',
      params: { name, arguments: args[name] },
    })),
  });

async function check(words: string[], files: Record<string, string> = {}) {
  const cwd = projectWith(files, defer);
  const { stdout } = await runCli(['check', '--strict', '--json', '--', ...words], defer, { cwd });
  const report = JSON.parse(stdout);
  return { ...report, faults: report.problems.filter(({ severity }) => severity !== 'hint') };
}

const RESULTS = [
  ['int', '3'],
  ['float', '1e-7'],
  ['bool', 'True'],
  ['None', 'None'],
  ['str', '"杭州: 18°C"'],
  ['str', 'json.dumps({"a": 1})'],
  ['list[str]', '["a", "2", ""]'],
  ['list[list[int]]', '[[1, 2], [3]]'],
  ['dict[str, float]', '{"a": 1}'],
  ['Tea', 'tea'],
  ['list[Tea]', '[tea, tea]'],
  ['Optional[Tea]', 'None'],
  ['datetime.date', 'tea.picked'],
];

test.for(Object.keys(IMPORTS))('an ordinary %s server passes --strict', async (sdk, { need }) => {
  const { python } = await need(() => pythonEnvironment(sdk));
  const tools = RESULTS.map(([type, value], n) => tool(`t${n}() -> ${type}`, `return ${value}`));
  const report = await check([python, 'server.py'], {
    'server.py': server(sdk, tools.join('')),
    'mcp-inspect.checks.json': calls(RESULTS.map((_, n) => `t${n}`)),
  });
  expect([report.faults, report.passed]).toEqual([[], true]);
});

describe('mcp-2', () => {
  test('a print that reaches stdout only at exit fails, until it goes to stderr', async ({
    need,
  }) => {
    const { python } = await need(() => pythonEnvironment('mcp-2'));
    const printing = (statement: string) =>
      check([python, 'server.py'], {
        'server.py': server('mcp-2', tool('go() -> int', `${statement}; return 3`)),
        'mcp-inspect.checks.json': calls(['go']),
      });
    expect(await printing('print("adding")')).toMatchObject({
      passed: false,
      faults: [{ rule: 'stray-stdout' }],
      notRun: { era: 'modern', checks: ['go'] },
    });
    expect((await printing('print("adding", file=sys.stderr)')).passed).toBe(true);
  });

  test("diff calls pydantic's usual additions safe", async ({ need }) => {
    const { python } = await need(() => pythonEnvironment('mcp-2'));
    const shop = (field: string, sizes: string, parameter: string) =>
      server(
        'mcp-2',
        `class Cup(BaseModel):
    kind: Literal["cup"] = "cup"
    spare: Optional["Cup"] = None
    ${field}
class Pot(BaseModel):
    kind: Literal["pot"] = "pot"
    size: tuple[int, int]
    teas: dict[str, Tea]
Ware = Annotated[Union[Cup, Pot], Field(discriminator="kind")]
${tool(`order(ware: Ware, size: Literal[${sizes}]${parameter}) -> list[Ware]`, 'return []')}`,
      );
    const cwd = projectWith(
      {
        'old.py': shop('', '"s"', ''),
        'new.py': shop('colour: str = "red"', '"s", "m"', ', gift: bool = False'),
      },
      defer,
    );
    const sides = ['old.py', 'new.py'].map((file) => `"${python}" ${file}`);
    const { stdout } = await runCli(['diff', '--json', ...sides], defer, { cwd });
    const { breaking, changes } = JSON.parse(stdout);
    expect([breaking, changes.map(({ message }) => message)]).toEqual([
      false,
      expect.arrayContaining(['argument ware.colour is new, and optional']),
    ]);
  });
});

test("Playwright's server passes --strict, with one hint about Gemini", async ({ need }) => {
  const project = await need(() => npmProject('playwright-mcp', ['@playwright/mcp@0.0.86']));
  const script = join(project, 'node_modules', '@playwright', 'mcp', 'cli.js');
  const { passed, problems } = await check([process.execPath, script]);
  const aboutHosts = problems.filter(
    ({ rule }) => rule.startsWith('host-') && rule !== 'host-slow-start',
  );
  expect([passed, aboutHosts]).toMatchObject([true, [{ rule: 'host-gemini-keywords' }]]);
});

test("the filesystem server's texts say what its structured results do", async () => {
  const folder = scratchFolder(defer);
  const path = join(folder, 'a.json');
  const args = {
    write_file: { path, content: '{"a": 1}' },
    read_text_file: { path },
    directory_tree: { path: folder },
    get_file_info: { path },
  };
  const report = await check([process.execPath, referenceServer('filesystem'), folder], {
    'mcp-inspect.checks.json': calls(Object.keys(args), args),
  });
  expect([report.faults, report.passed]).toEqual([[], true]);
});
