import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '@/lib/errors';
import { english } from '@/lib/i18n/text';
import { FRAME_LIMIT, MAX_FRAME_BYTES } from '@/lib/limits';
import { readBody } from '@/proxy/io/read-body';
import { Guard } from './guard';
import { listen } from './listen';

export type Handler = (
  request: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
) => Promise<void> | void;

/** Serves MCP clients on loopback. They have no token, so only Host and Origin are checked. */
export async function serveOnLoopback(
  port: number,
  handle: Handler,
): Promise<{ origin: string; close: () => void }> {
  const guard = new Guard({ token: undefined, host: undefined });
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (guard.checkSource(request)) {
      replyText(
        response,
        403,
        english`Only programs on this machine may connect. Use the host name localhost.`,
      );
      return;
    }
    const isTooLarge = Number(request.headers['content-length']) > MAX_FRAME_BYTES;
    const body = !isTooLarge && (await readBody(request.iterator({ destroyOnReturn: false })));
    if (!body)
      replyText(
        response.setHeader('Connection', 'close'),
        413,
        english`The request is over ${FRAME_LIMIT}.`,
      );
    else if (!request.url?.startsWith('/'))
      replyText(
        response,
        400,
        english`This is not a forward proxy. Request a path, not a full URL.`,
      );
    else await handle(request, body, response);
  }

  const listening = await listen(port, undefined, (server) => {
    server.on('request', (request, response) => {
      answer(request, response).catch((error: unknown) => {
        if (response.headersSent) response.destroy();
        else replyText(response, 500, messageOf(error));
      });
    });
  });
  return {
    origin: `http://localhost:${listening.port}`,
    close() {
      for (const server of listening.servers) server.close().closeAllConnections();
    },
  };
}

export function replyText(response: ServerResponse, status: number, text: string): void {
  response
    .writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' })
    .end(text);
}
