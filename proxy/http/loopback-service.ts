import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { messageOf } from '@/lib/errors';
import { english } from '@/lib/i18n/text';
import { FRAME_LIMIT, MAX_FRAME_BYTES } from '@/lib/limits';
import { readBody } from '@/proxy/io/read-body';
import { Guard } from './guard';
import { listen } from './listen';

export type Handler<Body = Buffer> = (
  request: IncomingMessage,
  body: Body,
  response: ServerResponse,
) => Promise<void> | void;

/**
 * Serves MCP clients on loopback. They have no token, so only Host and Origin are checked.
 * `handleOverlong` gets a request whose body is over the frame limit.
 */
export async function serveOnLoopback(
  port: number,
  handle: Handler,
  handleOverlong: Handler<Readable> = refuseOverlong,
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
    const start: Buffer[] = [];
    const body = !isTooLarge && (await readBody(restOf(request), start));
    if (!request.url?.startsWith('/'))
      replyText(
        response,
        400,
        english`This is not a forward proxy. Request a path, not a full URL.`,
      );
    else if (body) await handle(request, body, response);
    else await handleOverlong(request, Readable.from(wholeBody(start, request)), response);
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

function restOf(request: IncomingMessage): AsyncIterable<Buffer> {
  return request.iterator({ destroyOnReturn: false });
}

async function* wholeBody(start: Buffer[], request: IncomingMessage): AsyncGenerator<Buffer> {
  yield* start.splice(0);
  yield* restOf(request);
}

const refuseOverlong: Handler<Readable> = (_, __, response) => {
  const reason = english`The request is over ${FRAME_LIMIT}.`;
  replyText(response.setHeader('Connection', 'close'), 413, reason);
};

export function replyText(response: ServerResponse, status: number, text: string): void {
  response
    .writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' })
    .end(text);
}
