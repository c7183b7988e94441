import { setTimeout as delay } from 'node:timers/promises';
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';

const text = (content: unknown) => ({
  content: [{ type: 'text' as const, text: String(content) }],
});

export function createLegacyServer() {
  const server = new McpServer(
    { name: 'legacy', version: '1.2.3' },
    { instructions: 'Add things up.' },
  );
  server.registerTool(
    'add',
    { description: 'Adds two numbers.', inputSchema: { a: z.number(), b: z.number() } },
    ({ a, b }) => text(a + b),
  );
  server.registerTool('variable', { inputSchema: { name: z.string() } }, ({ name }) =>
    text(process.env[name] ?? 'unset'),
  );
  server.registerTool('place', {}, () =>
    text(JSON.stringify([process.cwd(), ...process.argv.slice(2)])),
  );
  server.registerTool('wait', {}, ({ signal }) => delay(600_000, text('done'), { signal }));
  server.registerTool('grow', {}, () => {
    server.registerTool('grown', {}, () => text('new'));
    return text('grew');
  });
  server.registerResource('greeting', 'test://greeting', {}, (uri) => ({
    contents: [{ uri: uri.href, text: 'Hello there' }],
  }));
  server.registerResource(
    'user',
    new ResourceTemplate('test://user/{id}', { list: undefined }),
    {},
    (uri, { id }) => ({
      contents: [{ uri: uri.href, text: `User ${id}` }],
    }),
  );
  server.registerPrompt('review', { argsSchema: { code: z.string() } }, ({ code }) => ({
    messages: [{ role: 'user', content: { type: 'text', text: `Review ${code}` } }],
  }));
  return server;
}
