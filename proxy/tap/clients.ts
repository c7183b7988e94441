import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { stringifyJson } from '@/lib/json/text';
import { at, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { Recent } from '@/lib/recent';

const REMEMBERED_CLIENTS = 10_000;

/** Tells the clients of an HTTP tap apart, and gives each a run. */
export class Clients {
  private readonly runs = new Recent<string, number>(REMEMBERED_CLIENTS);
  private readonly bySocket = new WeakMap<Socket, { likeness: string; run: number }>();

  constructor(private readonly beginRun: () => number) {}

  runOf(
    { method, url, headers, socket }: IncomingMessage,
    message: JsonObject | undefined,
  ): number {
    const session = headers['mcp-session-id'];
    if (session) return this.known(`session ${String(session)}`);
    const ofEndpoint = this.runs.get(`endpoint ${url ?? ''}`);
    if (ofEndpoint !== undefined) return ofEndpoint;

    // With no session there is only what a client says of itself, and the socket that it keeps.
    const client = at(message, 'params', '_meta', ENVELOPE.client) ?? null;
    const likeness = stringifyJson([
      headers['user-agent'] ?? '',
      headers.authorization ?? '',
      client,
    ]);
    const opensSse =
      method === 'GET' &&
      !headers['mcp-protocol-version'] &&
      headers.accept === 'text/event-stream';
    const isNew = opensSse || message?.method === 'initialize';
    const earlier = this.bySocket.get(socket);
    if (!isNew && earlier?.likeness === likeness) return earlier.run;
    if (isNew) this.runs.delete(likeness);
    const run = this.known(likeness);
    this.bySocket.set(socket, { likeness, run });
    return run;
  }

  bindSession(id: string, run: number): void {
    this.runs.set(`session ${id}`, run);
  }

  bindEndpoint(pathAndQuery: string, run: number): void {
    this.runs.set(`endpoint ${pathAndQuery}`, run);
  }

  private known(key: string): number {
    const run = this.runs.get(key) ?? this.beginRun();
    this.runs.set(key, run);
    return run;
  }
}
