import { STATUS_CODES, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { BRIDGE_PATH, EXPORT_PATH, UPLOAD_PATH } from '@/lib/bridge/address';
import { InputError, messageOf } from '@/lib/errors';
import { localize, msg } from '@/lib/i18n/text';
import type { Guard } from '@/proxy/http/guard';
import { replyText } from '@/proxy/http/loopback-service';
import type { Bridge } from './bridge';
import type { PageFiles } from './page-files';

interface Reply {
  status: number;
  reason: string;
}

const NOT_FOUND: Reply = { status: 404, reason: msg`There is nothing here.` };

/** Every path but the page's own files needs the token, even a path that does not exist. */
export function attachRoutes(
  server: Server,
  guard: Guard,
  page: PageFiles,
  bridge: () => Promise<Bridge>,
): void {
  // Uploading a large trace through a tunnel can take longer than Node's five minutes.
  server.requestTimeout = 0;
  server.on('request', (request, response) => {
    const guarded = (): void => {
      const refusal = guard.checkToken(request);
      if (refusal) reply(response, refusal);
      else if (isTransfer(request)) void transfer(bridge, request, response);
      // A refused WebSocket gives a page no status, so the page checks its token with this route.
      else reply(response, isBridge(request) ? { status: 204, reason: '' } : NOT_FOUND);
    };
    const refusal = guard.checkSource(request);
    response.setHeaders(page.securityHeaders(refusal ? undefined : request.headers.host));
    // No file is large enough to need ranges, and sirv throws on a reversed range.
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

function isTransfer({ method, url = '' }: IncomingMessage): boolean {
  return method === 'POST' && [UPLOAD_PATH, EXPORT_PATH].includes(url.replace(/\?.*/s, ''));
}

async function transfer(
  bridge: () => Promise<Bridge>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    await (await bridge()).transfer(request, response);
  } catch (error) {
    // A browser reads the answer only after it has sent the whole body.
    request.resume();
    if (response.headersSent) response.destroy();
    else replyText(response, error instanceof InputError ? 400 : 500, messageOf(error));
  }
}

function reply(response: ServerResponse, { status, reason }: Reply): void {
  replyText(response, status, localize(reason));
}

function refuseUpgrade(socket: Duplex, { status }: Reply): void {
  socket.end(
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`,
  );
}
