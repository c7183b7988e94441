// The least that a Node program can do to list a server's tools: no SDK, no checks and no record.
// With --page it serves their names as plain HTML, and otherwise prints them.
import { spawn } from 'node:child_process';
import process from 'node:process';
import { createInterface } from 'node:readline';

const server = spawn(process.execPath, [process.argv[2]]);
const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

async function listTools() {
  const clientInfo = { name: 'bare', version: '1' };
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo };
  send({ id: 0, method: 'initialize', params });
  await lines.next();
  send({ method: 'notifications/initialized' });
  send({ id: 1, method: 'tools/list' });
  const { value } = await lines.next();
  server.stdin.end();
  return JSON.parse(value).result.tools.map(({ name }) => name);
}

const names = listTools();
if (process.argv.includes('--page')) {
  const http = process.getBuiltinModule('node:http').createServer(async (_, response) => {
    response.setHeader('Content-Type', 'text/html').flushHeaders();
    response.end(`<main>${await names}</main>`);
  });
  http.listen(0, '127.0.0.1', () => {
    process.stdout.write(`http://127.0.0.1:${http.address().port}/\n`);
  });
} else process.stdout.write(`${await names}\n`);
