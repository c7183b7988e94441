import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { createLegacyServer } from '../servers/legacy-tools';
import { createModernServer } from '../servers/modern-tools';
import type { Defer } from './paths';

export const HAS_IPV6 = Object.values(networkInterfaces())
  .flat()
  .some((entry) => entry?.address === '::1');

/** Listens on loopback until the test ends, and keeps each request that it gets. */
export async function serve(
  handler: RequestListener,
  defer: Defer,
  { host = '127.0.0.1', port: wanted = 0 } = {},
) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handler(request, response);
  });
  await once(server.listen(wanted, host), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  defer(close);
  const { port } = server.address() as AddressInfo;
  return { server, port, origin: `http://localhost:${port}`, requests, close };
}

export async function unusedPort() {
  const { port, close } = await serve(
    () => undefined,
    () => undefined,
  );
  await close();
  return port;
}

/** A legacy server with sessions: Streamable HTTP at one path, HTTP+SSE at another. */
export function legacyHandler(
  create = createLegacyServer,
  { http = '/mcp', sse = '/sse' } = {},
): RequestListener {
  const sessions = new Map();
  return async (request, response) => {
    const url = new URL(request.url ?? '', 'http://localhost');
    if (url.pathname === http) {
      const id = request.headers['mcp-session-id'];
      if (id && !sessions.has(id)) return response.writeHead(404).end('Unknown session');
      const transport =
        sessions.get(id) ??
        new StreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (made) => void sessions.set(made, transport),
        });
      if (!id) await create().connect(transport);
      return transport.handleRequest(request, response);
    }
    if (url.pathname === sse) {
      if (request.method !== 'GET') return response.writeHead(405, { allow: 'GET' }).end();
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(transport.sessionId, transport);
      return create().connect(transport);
    }
    const session = url.pathname === '/messages' && sessions.get(url.searchParams.get('sessionId'));
    return session
      ? session.handlePostMessage(request, response)
      : response.writeHead(404).end('Not Found');
  };
}

export function modernHandler(options: { legacy?: 'reject' } = {}): RequestListener {
  return toNodeHandler(createMcpHandler(createModernServer, options));
}
