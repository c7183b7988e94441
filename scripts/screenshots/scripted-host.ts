import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { opencode } from '@/lib/host-profiles/opencode';
import { CLI, nodeProjectWith, type Defer } from '@/tests/support/paths';

const SHOP = `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';
const server = new McpServer({ name: 'shop', version: '1.0.0' });
const add = (name, description, text) =>
  server.registerTool(name, { description, inputSchema: { query: z.string().describe('What to look up') } },
    () => ({ content: [{ type: 'text', text }] }));
add('查询天气', 'Gives the weather in a city.', 'Sunny');
add('查询订单', 'Finds an order.', 'No such order');
await server.connect(new StdioServerTransport());
`;

/** The call that the scripted model makes. This host does not read the model's stream. */
export const MODELS_CALL = { name: 's_____', arguments: { query: '北京' } };

/** Plays a host that names tools as opencode does, with a tap before its server and one before its model. */
export async function askThroughTaps(
  question: string,
  { modelUrl, home, defer }: { modelUrl: string; home: string; defer: Defer },
): Promise<void> {
  const host = new Client({ name: 'scripted-host', version: '1' });
  defer(() => host.close());
  await host.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'tap', '--', 'node', 'shop.js'],
      cwd: nodeProjectWith({ 'shop.js': SHOP }, defer),
      env: { MCP_INSPECT_HOME: home },
      stderr: 'ignore',
    }),
  );
  const { tools: listed } = await host.listTools();
  const offered = new Map(listed.map((tool) => [opencode.nameFor('s', tool.name), tool]));
  const tools = Array.from(offered, ([name, { description, inputSchema }]) => ({
    type: 'function',
    function: { name, description, parameters: inputSchema },
  }));
  const send = async (messages: object[]): Promise<string> => {
    const response = await fetch(`${modelUrl}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'scripted-host/1' },
      body: JSON.stringify({ model: 'scripted', stream: true, messages, tools }),
    });
    return response.text();
  };

  const asked = { role: 'user', content: question };
  await send([asked]);
  const name = offered.get(MODELS_CALL.name)?.name ?? MODELS_CALL.name;
  const { content } = CallToolResultSchema.parse(await host.callTool({ ...MODELS_CALL, name }));
  const id = 'call_0_0';
  const call = { ...MODELS_CALL, arguments: JSON.stringify(MODELS_CALL.arguments) };
  await send([
    asked,
    { role: 'assistant', tool_calls: [{ id, type: 'function', function: call }] },
    { role: 'tool', tool_call_id: id, content },
  ]);
  await host.close();
}
