// Each fix is followed to the letter, on each SDK that shows it, and the server is checked again.
import { expect } from 'vitest';
import { nodeProjectWith, projectWith } from '../support/paths';
import { PYTHON_SDKS, pythonEnvironment } from '../support/python-environments';
import { checked } from './support/checked';
import { defer, test } from './support/field-test';
import { PYTHON_FAULTS, type SourceFault } from './support/python-faults';

/** The older release writes a bare `$ref` as the schema of a model that refers to itself. */
const SDKS = { ...PYTHON_SDKS, 'mcp-1-older': ['mcp==1.28.1'] };

const IMPORTS = {
  'mcp-1-older': 'from mcp.server.fastmcp import Context, FastMCP',
  'mcp-1': 'from mcp.server.fastmcp import Context, FastMCP',
  'mcp-2': 'from mcp.server.mcpserver import Context, MCPServer as FastMCP',
};

const pythonServer = (sdk: string, body: string) => `import json, pydantic
from datetime import datetime
from mcp import types
from pydantic import BaseModel
${IMPORTS[sdk] ?? 'from fastmcp import Context, FastMCP'}
mcp = FastMCP("faults")
${body}
mcp.run()
`;

const typescriptServer = (body: string) => `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';
const server = new McpServer({ name: 'faults', version: '1' });
const text = (text, more) => ({ content: [{ type: 'text', text }], ...more });
const tool = (name, more, run) => server.registerTool(name, { description: 'Goes.', ...more }, run);
${body}
await server.connect(new StdioServerTransport());
`;

const fixed = ({ source, edits }: SourceFault) =>
  edits.reduce((text, [from, to]) => text.replace(from, () => to), source);

function expectShown(faults: SourceFault[], { problems }) {
  const rulesOf = (list) => [...new Set(list.map(({ rule }) => rule))].sort();
  expect(rulesOf(problems)).toEqual(rulesOf(faults));
  for (const { rule, says } of faults) {
    const fixes = problems.filter((problem) => problem.rule === rule).map(({ fix }) => fix);
    for (const words of says) expect(fixes.join('\n')).toContain(words);
  }
}

const callsOf = (faults: SourceFault[], args = {}) =>
  Object.fromEntries(faults.flatMap(({ call }) => (call ? [[call, args]] : [])));

test.for(Object.keys(SDKS))('in Python, on %s', async (sdk, { need }) => {
  const { python } = await need(() => pythonEnvironment(sdk, SDKS[sdk]));
  const shown = PYTHON_FAULTS.filter(({ sdks }) => sdks?.includes(sdk) ?? true);
  const check = (sources: string[]) => {
    const cwd = projectWith({ 'server.py': pythonServer(sdk, sources.join('\n')) }, defer);
    return checked([python, 'server.py'], callsOf(shown), { cwd, flags: ['--protocol', 'legacy'] });
  };
  expectShown(shown, await check(shown.map(({ source }) => source)));
  expect(await check(shown.map(fixed))).toMatchObject({ failedSteps: [], problems: [] });
});

const UNION = `z.union([z.object({ id: z.number() }), z.object({ name: z.string() })])`;
const TYPESCRIPT_FAULTS: SourceFault[] = [
  {
    rule: 'unlisted-arguments',
    source: `tool('find', { inputSchema: ${UNION} }, () => text('Found.'));`,
    call: 'find',
    says: ['inputSchema: { request: z.union([…]) }'],
    edits: [[UNION, `{ request: ${UNION} }`]],
  },
  {
    rule: 'no-parameter-description',
    source: `tool('weather', { inputSchema: { city: z.string() } }, () => text('Sunny.'));`,
    says: ['z.string().describe("…")'],
    edits: [['z.string()', 'z.string().describe("Its name.")']],
  },
  {
    rule: 'unparsable-in-python',
    source: `tool('cut', {}, () => text('a😀'.slice(0, 2)));`,
    call: 'cut',
    says: ['.toWellFormed()'],
    edits: [['.slice(0, 2)', '.slice(0, 2).toWellFormed()']],
  },
];

function checkTypeScript(source: string, calls) {
  const cwd = nodeProjectWith({ 'server.js': source }, defer);
  return checked(['node', 'server.js'], calls, { cwd, flags: ['--protocol', 'legacy'] });
}

test('in TypeScript, on SDK 1.x', async () => {
  const calls = callsOf(TYPESCRIPT_FAULTS, { request: { id: 1 } });
  const check = (sources: string[]) => checkTypeScript(typescriptServer(sources.join('\n')), calls);
  expectShown(TYPESCRIPT_FAULTS, await check(TYPESCRIPT_FAULTS.map(({ source }) => source)));
  expect(await check(TYPESCRIPT_FAULTS.map(fixed))).toMatchObject({
    failedSteps: [],
    problems: [],
  });
});

test('moving to SDK 2.x gives an outputSchema in 2020-12', async () => {
  const first = typescriptServer(`tool('sum', { outputSchema: z.object({ sum: z.number() }) },
    () => text('3', { structuredContent: { sum: 3 } }));`);
  expect((await checkTypeScript(first, { sum: {} })).problems).toMatchObject([
    {
      rule: 'older-output-dialect',
      fix: expect.stringContaining('@modelcontextprotocol/server 2.x'),
    },
  ]);
  const second = first
    .replace('sdk/server/mcp.js', 'server')
    .replace('sdk/server/stdio.js', 'server/stdio');
  expect(await checkTypeScript(second, { sum: {} })).toMatchObject({
    failedSteps: [],
    problems: [],
  });
});
