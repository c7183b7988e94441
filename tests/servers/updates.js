// A server whose long notes change each time that it is pinged.
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as types from '@modelcontextprotocol/sdk/types.js';

const server = new McpServer(
  { name: 'updates', version: '1' },
  { capabilities: { resources: { subscribe: true } } },
);
const subscribed = new Set();
let revision = 0;

const read = ({ href }) => ({
  contents: [{ uri: href, text: `${href} revision ${revision}\n${'line\n'.repeat(200)}` }],
});
server.registerResource('index', 'test://index', {}, read);
server.registerResource('note', new ResourceTemplate('test://notes/{id}', {}), {}, read);
server.registerTool('link', {}, () => ({
  content: [{ type: 'resource_link', uri: 'test://notes/9', name: 'nine' }],
}));

const handle = (schema, act) =>
  server.server.setRequestHandler(schema, async ({ params }) => (await act(params), {}));
handle(types.SubscribeRequestSchema, ({ uri }) => subscribed.add(uri));
handle(types.UnsubscribeRequestSchema, ({ uri }) => subscribed.delete(uri));
handle(types.PingRequestSchema, async () => {
  revision++;
  for (const uri of subscribed) await server.server.sendResourceUpdated({ uri });
});

await server.connect(new StdioServerTransport());
