import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { InputError } from '@/lib/errors';
import { numberAt, type JsonObject } from '@/lib/json/value';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import type { Replay } from '@/lib/mock/replay';
import { hasEnvelope } from '@/lib/protocol/envelope';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { messagesIn } from '@/lib/protocol/message';
import { RecentMap } from '@/lib/recent-map';
import { FrameTooLargeError, LineSplitter } from '@/proxy/io/line-splitter';

const REMEMBERED_SESSIONS = 1000;

/** Resolves at the end of input. */
export async function mockOnStdio(replay: Replay): Promise<void> {
  const lines = new LineSplitter(MAX_FRAME_BYTES, (line) => {
    const reply = replay.reply(line.toString());
    if (reply !== undefined) process.stdout.write(`${reply}\n`);
  });
  try {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) lines.push(chunk);
  } catch (error) {
    throw error instanceof FrameTooLargeError ? new InputError(`${error.message}.`) : error;
  }
  lines.flush();
}

/**
 * Serves Streamable HTTP on any path. Each session replays from the start. Clients without a
 * session share one replay, which `server/discover` restarts.
 */
export function mockOnHttp(
  newReplay: () => Replay,
): (request: IncomingMessage, body: Buffer, response: ServerResponse) => void {
  const replays = new RecentMap<string, Replay>(REMEMBERED_SESSIONS);
  return ({ method, headers }, body, response) => {
    let session = String(headers['mcp-session-id'] ?? '');
    if (method !== 'POST') {
      if (method === 'DELETE' && replays.delete(session)) response.writeHead(200).end();
      else response.writeHead(405, { Allow: 'POST' }).end();
      return;
    }
    const raw = body.toString();
    const [request] = messagesIn(raw);
    const opening = session === '' && request?.method;
    if (opening === 'server/discover') replays.delete('');
    if (opening === 'initialize') response.setHeader('Mcp-Session-Id', (session = randomUUID()));
    const replay = replays.get(session) ?? newReplay();
    replays.set(session, replay);
    const reply = replay.reply(raw);
    if (reply === undefined) response.writeHead(202).end();
    else
      response
        .writeHead(statusOf(request, reply), { 'Content-Type': 'application/json' })
        .end(reply);
  };
}

function statusOf(request: JsonObject | undefined, reply: string): number {
  const isNotFound =
    hasEnvelope(request?.params) &&
    numberAt(messagesIn(reply)[0], 'error', 'code') === METHOD_NOT_FOUND;
  return isNotFound ? 404 : 200;
}
