// The least that a server needs, with no SDK, so that a test can make it misbehave.
import process from 'node:process';
import { createInterface } from 'node:readline';

export const write = (text) => process.stdout.write(text);
export const send = (message) => write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
export const text = (content) => ({ content: [{ type: 'text', text: content }] });
export const tool = (name) => ({ name, inputSchema: { type: 'object' } });

export const greeting = (capabilities = { tools: {} }) => ({
  protocolVersion: '2025-11-25',
  capabilities,
  serverInfo: { name: 'by-hand', version: '0.0.1' },
});

/** A handler gets the message and its line. What it returns, if anything, is sent as the result. */
export function serve(handlers) {
  const all = {
    initialize: () => greeting(),
    ping: () => ({}),
    'tools/list': () => ({ tools: [tool('go')] }),
    'tools/call': (_, line) => text(line),
    ...handlers,
  };
  createInterface({ input: process.stdin }).on('line', (line) => {
    const message = JSON.parse(line);
    const handler = all[message.method ?? 'response'];
    const result = handler?.(message, line);
    if (result !== undefined) send({ id: message.id, result });
    if (!handler && message.method && 'id' in message)
      send({ id: message.id, error: { code: -32601, message: 'Method not found' } });
  });
}
