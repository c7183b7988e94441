import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const server = new McpServer({ name: 'units', version: '1.0.0' });

server.registerTool(
  'to_fahrenheit',
  {
    description: 'Converts a temperature from Celsius to Fahrenheit.',
    inputSchema: { celsius: z.number().min(-273.15).describe('The temperature in °C.') },
    outputSchema: { fahrenheit: z.number() },
  },
  ({ celsius }) => {
    console.error(`converting ${celsius}`);
    const structuredContent = { fahrenheit: (celsius * 9) / 5 + 32 };
    return {
      structuredContent,
      content: [{ type: 'text', text: JSON.stringify(structuredContent) }],
    };
  },
);

server.registerResource(
  'scales',
  'units://scales',
  { description: 'The known scales.' },
  ({ href }) => ({
    contents: [{ uri: href, text: 'Celsius, Fahrenheit' }],
  }),
);

await server.connect(new StdioServerTransport());
