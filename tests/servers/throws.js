import console from 'node:console';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers';

// The tool `late` logs its error after it has answered, and `crash` ends the server.
const tools = ['late', 'crash'].map((name) => ({ name, inputSchema: { type: 'object' } }));
const serverInfo = { name: 'throws', version: '1' };

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = (result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  if (method === 'initialize')
    answer({ protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo });
  if (method === 'tools/list') answer({ tools });
  if (method === 'ping') answer({});
  if (method !== 'tools/call') continue;
  const error = new RangeError('out of stock');
  if (params.name === 'crash') throw error;
  answer({ content: [{ type: 'text', text: 'It failed.' }], isError: true });
  setImmediate(() => console.error(error));
}
