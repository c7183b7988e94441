import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { stringifyJson } from '@/lib/json/text';
import { at, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { RecentMap } from '@/lib/recent-map';
import type { Pipeline } from '@/proxy/pipeline/pipeline';

const REMEMBERED_CLIENTS = 10_000;

/** Tells the clients of an HTTP tap apart, and gives each a run. */
export class Clients {
  private readonly runs = new RecentMap<string, Pipeline>(REMEMBERED_CLIENTS);
  private readonly bySocket = new WeakMap<Socket, { fingerprint: string; run: Pipeline }>();

  constructor(private readonly beginRun: () => Pipeline) {}

  runOf(
    { method, url, headers, socket }: IncomingMessage,
    message: JsonObject | undefined,
  ): Pipeline {
    const session = headers['mcp-session-id'];
    if (session) return this.known(`session ${String(session)}`);
    const ofEndpoint = this.runs.get(`endpoint ${url ?? ''}`);
    if (ofEndpoint !== undefined) return ofEndpoint;

    // Without a session, a client is known only by its socket and by what it says about itself.
    const client = at(message, 'params', '_meta', ENVELOPE.client) ?? null;
    const fingerprint = stringifyJson([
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
    if (!isNew && earlier?.fingerprint === fingerprint) return earlier.run;
    if (isNew) this.runs.delete(fingerprint);
    const run = this.known(fingerprint);
    this.bySocket.set(socket, { fingerprint, run });
    return run;
  }

  bindSession(id: string, run: Pipeline): void {
    this.runs.set(`session ${id}`, run);
  }

  bindEndpoint(pathAndQuery: string, run: Pipeline): void {
    this.runs.set(`endpoint ${pathAndQuery}`, run);
  }

  private known(key: string): Pipeline {
    const run = this.runs.get(key) ?? this.beginRun();
    this.runs.set(key, run);
    return run;
  }
}
