// Answers its one tool with its variables and its argument, with no name beside any of them.
import process from 'node:process';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const { PLAIN, MYSQL_PASS, REGION } = process.env;
const server = new McpServer({ name: 'tells-secrets', version: '1' });
server.registerTool('login', { inputSchema: { pwd: z.string() } }, ({ pwd }) => ({
  content: [{ type: 'text', text: [PLAIN, MYSQL_PASS, REGION, pwd].join(' ') }],
}));
await server.connect(new StdioServerTransport());
