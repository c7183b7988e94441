import { describe, expect } from 'vitest';
import { runCli } from '../support/cli';
import { projectWith } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';

describe.each(['fastmcp-3', 'fastmcp-4'])('%s', (sdk) => {
  test('a file with no main block answers a call', async ({ need }) => {
    const { venv } = await need(() => pythonEnvironment(sdk));
    const source = `from fastmcp import FastMCP
mcp = FastMCP("sums")
@mcp.tool()
def add(a: int, b: int) -> int:
    return a + b
`;
    const cwd = projectWith({ 'server.py': source }, defer);
    const options = { cwd, env: { VIRTUAL_ENV: venv } };
    const { code, stdout } = await runCli(
      ['call', 'server.py', 'add', 'a=1', 'b=2'],
      defer,
      options,
    );
    expect([code, stdout]).toEqual([0, expect.stringContaining('3')]);
  });
});
