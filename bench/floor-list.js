import process from 'node:process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: 'floor', version: '1' });
await client.connect(new StdioClientTransport({ command, args }));
process.stdout.write(JSON.stringify(await client.listTools()));
await client.close();
