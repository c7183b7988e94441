import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** The SDK and nothing else, with its limit on a message lifted. */
export async function connectFloor(server: string[]): Promise<Client> {
  const client = new Client({ name: 'floor', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: server, maxBufferSize: 2 ** 28 }),
  );
  return client;
}
