// Lists one tool, whose argument is a tagged union. Its arguments are the start of each tag, and their number.
import process from 'node:process';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const [prefix, count] = process.argv.slice(2);
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const oneOf = Array.from({ length: Number(count) }, (_, index) =>
  object({ kind: { const: `${prefix}_${index}` }, value: { type: 'string' } }),
);
const tool = { name: 'act', description: 'Acts.', inputSchema: object({ action: { oneOf } }) };

const server = new Server({ name: 'union', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [tool] }));
await server.connect(new StdioServerTransport());
