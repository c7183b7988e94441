// An eval loop as one would write it by hand, with the SDK's client and fetch. It records nothing.
import assert from 'node:assert';
import process from 'node:process';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const [baseUrl, runs, ...args] = process.argv.slice(2);
const client = new Client({ name: 'bare', version: '1' });
await client.connect(new StdioClientTransport({ command: process.execPath, args }));
const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
  type: 'function',
  function: { name, description, parameters: inputSchema },
}));

async function run() {
  const messages = [{ role: 'user', content: 'Do some work.' }];
  const response = await globalThis.fetch(`${baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model: 'scripted', stream: true, messages, tools }),
  });
  const pieces = (await response.text())
    .split('\n')
    .filter((line) => line.startsWith('data: {'))
    .flatMap((line) => JSON.parse(line.slice(6)).choices[0]?.delta.tool_calls ?? []);
  assert.equal(pieces[0].function.name, 'trivial');
  assert.deepEqual(JSON.parse(pieces.map((piece) => piece.function.arguments).join('')), {});
}

let left = Number(runs);
await Promise.all(
  Array.from({ length: 4 }, async () => {
    while (left-- > 0) await run();
  }),
);
await client.close();
