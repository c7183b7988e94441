import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { testServer } from './paths';
import { PYTHON } from './python';

/** A connected client of the TypeScript SDK. It takes a URL or a command. */
export async function openHost([first, ...args]: string[], env = {}, name = 'ts-host') {
  const Http = first.endsWith('/sse') ? SSEClientTransport : StreamableHTTPClientTransport;
  const transport = first.startsWith('http')
    ? new Http(new URL(first))
    : new StdioClientTransport({ command: first, args, env, stderr: 'ignore' });
  const client = new Client({ name, version: '1' });
  await client.connect(transport);
  return client;
}

/** Each lists the tools, has 1 and 2 added, and resolves with the sum. */
export const HOSTS = {
  async TypeScript(words: string[], env: object) {
    const client = await openHost(words, env);
    await client.listTools();
    const { content } = await client.callTool({ name: 'add', arguments: { a: 1, b: 2 } });
    await client.close();
    return content[0].text;
  },
  async Python(words: string[], env: object) {
    const { stdout } = await promisify(execFile)(PYTHON, [testServer('host.py'), ...words], {
      env: { ...process.env, ...env },
    });
    return stdout.trim();
  },
};
