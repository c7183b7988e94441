import { setTimeout as delay } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';

const text = (content: unknown) => ({
  content: [{ type: 'text' as const, text: String(content) }],
});

export function createModernServer() {
  const server = new McpServer({ name: 'modern', version: '2.0.0' });
  server.registerTool(
    'add',
    { inputSchema: z.object({ a: z.number(), b: z.number() }) },
    ({ a, b }) => text(a + b),
  );
  server.registerTool('wait', {}, ({ mcpReq }) =>
    delay(600_000, text('done'), { signal: mcpReq.signal }),
  );
  return server;
}
