import { McpServer as LegacyServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { McpServer as ModernServer } from '@modelcontextprotocol/server';
import * as z from 'zod';

const inputSchema = z.looseObject({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });

const echoing = (Server) => () => {
  const server = new Server({ name: 'echo', version: '1' });
  server.registerTool('echo', { inputSchema }, (args) => ({
    content: [{ type: 'text', text: JSON.stringify(args) }],
  }));
  return server;
};

export const createEchoServer = { legacy: echoing(LegacyServer), modern: echoing(ModernServer) };
