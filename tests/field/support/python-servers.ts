import { pythonEnvironment } from '../../support/python-environments';

/** How each SDK makes a high-level server. */
export const SERVER_CLASSES = {
  'mcp-1': 'from mcp.server.fastmcp import FastMCP as Server',
  'mcp-2': 'from mcp.server.mcpserver import MCPServer as Server',
  'fastmcp-2': 'from fastmcp import FastMCP as Server',
  'fastmcp-3': 'from fastmcp import FastMCP as Server',
  'fastmcp-4': 'from fastmcp import FastMCP as Server',
};

export const ADD_TOOL = `
@mcp.tool()
def add(a: int, b: int) -> int:
    "Adds two numbers."
    return a + b
`;

export const MAIN_BLOCK = '\nif __name__ == "__main__":\n    mcp.run()\n';

export const LOW_LEVEL = {
  'mcp-1': `from mcp import types
from mcp.server.lowlevel import Server
server = Server("low")
@server.list_tools()
async def list_tools():
    return [types.Tool(name="add", inputSchema={"type": "object"})]
@server.call_tool()
async def call_tool(name, arguments):
    return [types.TextContent(type="text", text="3")]
`,
  'mcp-2': `from mcp import types
from mcp.server.lowlevel import Server
async def list_tools(ctx, params):
    return types.ListToolsResult(tools=[types.Tool(name="add", input_schema={"type": "object"})])
async def call_tool(ctx, params):
    return types.CallToolResult(content=[types.TextContent(type="text", text="3")])
server = Server("low", on_list_tools=list_tools, on_call_tool=call_tool)
`,
};

export const activated = async (sdk: string) => ({
  VIRTUAL_ENV: (await pythonEnvironment(sdk)).venv,
});
