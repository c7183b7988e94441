// A tea shop's server with eight faults. Find them in the Problems tab, and fix them one by one:
//
//   npx mcp-inspect examples/planted-faults/server.ts
//
// Three show only once their tool has run. Each save restarts the server.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';

const PRICE = 18;
const LOGO =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const TOOLS: Tool[] = [
  {
    name: 'quote_price',
    description: 'The price of some boxes of tea.',
    inputSchema: {
      type: 'object',
      properties: { boxes: { type: 'integer', minimum: 1, default: 1, description: 'How many.' } },
      required: ['boxs'],
    },
    outputSchema: { type: 'object', properties: { total: { type: 'number' } } },
  },
  {
    name: 'shop.logo',
    description: "The shop's logo.",
    inputSchema: { type: 'object' },
  },
  {
    name: 'restock',
    inputSchema: {
      type: 'object',
      properties: { teas: { type: 'array', description: 'Their names.' } },
    },
  },
];

function quotePrice(boxes: number): CallToolResult {
  const quote = { total: (boxes * PRICE).toFixed(2) };
  return { content: [{ type: 'text', text: JSON.stringify(quote) }], structuredContent: quote };
}

function logo(): CallToolResult {
  return { content: [{ type: 'image', mimeType: 'image/jpeg', data: LOGO }] };
}

function restock(): CallToolResult {
  process.stdout.write('Restocking...');
  return { content: [{ type: 'text', text: 'Restocked.' }] };
}

const { server } = new McpServer(
  { name: 'tea-shop', version: '1.0.0' },
  { capabilities: { tools: {} } },
);
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS }));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  if (params.name === 'quote_price') return quotePrice(Number(params.arguments?.boxes ?? 1));
  return params.name === 'restock' ? restock() : logo();
});
await server.connect(new StdioServerTransport());
console.log('The tea shop is open.');
