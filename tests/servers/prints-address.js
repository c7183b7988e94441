// Serves HTTP at the path in its first argument. Given a URL in its place, prints that, and serves stdio late.
import { createServer } from 'node:http';
import process from 'node:process';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers';
import { greeting, serve, write } from './by-hand.js';

const [, , place] = process.argv;
process.stderr.write(`pid ${process.pid}\n`);

if (place.startsWith('http')) {
  process.stderr.write(`The backend is running on ${place}\n`);
  setTimeout(serve, 1200);
} else {
  const server = createServer(async (request, response) => {
    write(`${request.method} ${request.url}\n`);
    if (request.url !== place || request.method !== 'POST') return response.writeHead(405).end();
    const { id, method } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const refusal = { error: { code: -32601, message: 'Method not found' } };
    const answer = method === 'initialize' ? { result: greeting({}) } : refusal;
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
  }).listen(0, '127.0.0.1', () => {
    const origin = `http://127.0.0.1:${server.address().port}`;
    write(`MCP endpoint: ${origin}${place}\nHealth check: ${origin}/health\n`);
  });
}
