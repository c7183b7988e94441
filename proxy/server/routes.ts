import { STATUS_CODES, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { BRIDGE_PATH } from '@/lib/bridge/address';
import type { Guard } from '@/proxy/http/guard';
import { replyText } from '@/proxy/http/loopback-service';
import type { Bridge } from './bridge';
import type { PageFiles } from './page-files';

interface Reply {
  status: number;
  reason: string;
}

const NOT_FOUND: Reply = { status: 404, reason: 'There is nothing here.' };

/** Routes a server's requests. Whatever is not a file of the page needs the token, found or not. */
export function attachRoutes(
  server: Server,
  guard: Guard,
  page: PageFiles,
  bridge: () => Promise<Bridge>,
): void {
  server.on('request', (request, response) => {
    response.setHeaders(page.securityHeaders);
    const guarded = (): void => {
      // A refused WebSocket tells a page nothing, so it asks here whether its token is the reason.
      const route = isBridge(request) ? { status: 204, reason: '' } : NOT_FOUND;
      reply(response, guard.checkToken(request) ?? route);
    };
    const refusal = guard.checkSource(request);
    // No file is large enough to need ranges, and sirv throws on a backward one.
    delete request.headers.range;
    if (refusal) reply(response, refusal);
    else if (request.method === 'GET' || request.method === 'HEAD')
      page.serve(request, response, guarded);
    else guarded();
  });

  server.on('upgrade', (request, socket, head) => {
    const refusal =
      guard.checkSource(request) ??
      guard.checkToken(request) ??
      (isBridge(request) ? undefined : NOT_FOUND);
    socket.on('error', () => undefined);
    if (refusal) refuseUpgrade(socket, refusal);
    else
      void bridge().then((loaded) => {
        loaded.accept(request, socket, head);
      });
  });
}

function isBridge({ url }: IncomingMessage): boolean {
  return url === BRIDGE_PATH;
}

function reply(response: ServerResponse, { status, reason }: Reply): void {
  replyText(response, status, reason);
}

function refuseUpgrade(socket: Duplex, { status }: Reply): void {
  socket.end(
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`,
  );
}
