import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createLegacyServer } from './legacy-tools';

console.error(`pid ${process.pid}`);
await createLegacyServer().connect(new StdioServerTransport());
