import { arrayAt, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { isErrorResponse, type MessageKind } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import { Recent } from '@/lib/recent';
import type { EventOf, TraceEvent } from '@/lib/trace/events';
import type { OpenRequest } from '@/lib/trace/open-requests';
import type { TimeLimited } from './tool-results';

const REMEMBERED_HTTP_REQUESTS = 4096;
const PYTHON = /\.py\b|\b(?:python[\d.]*|py|uvx?|pipx|poetry|fastmcp)(?:\.exe)?(?=["' ]|$)/i;
const JAVASCRIPT =
  /\.[mc]?[jt]s\b|\b(?:node|np[mx]|pnpm|yarn|tsx|bunx?|deno)(?:\.\w+)?(?=["' ]|$)/i;

export type Language = 'python' | 'javascript';

export interface HttpFacts {
  method: string;
  hasSession: boolean;
  acceptsStream: boolean;
  /** The kind of message in its body. */
  carried?: MessageKind;
  status?: number;
  mediaType?: string;
}

/** What a run has shown of itself so far, as rules need it. It is read from the messages alone. */
export class RunFacts {
  language: Language | undefined;
  /** Then stdout carries no protocol, and the server may print what it likes. */
  overHttp = false;
  /** The handshake was answered in the response to its own POST. */
  isStreamable = false;
  /** Undefined until the server has accepted one. */
  version: string | undefined;
  serverName: string | undefined;
  serverCapabilities: JsonObject | undefined;
  clientCapabilities: JsonObject | undefined;
  /** The kind of the client's latest message. */
  lastSent: MessageKind | undefined;
  hasNotified = false;
  /** By the `seq` of the request. */
  readonly http = new Recent<number | undefined, HttpFacts>(REMEMBERED_HTTP_REQUESTS);

  constructor(readonly timeLimited: TimeLimited) {}

  noteEvent(event: TraceEvent): void {
    if (event.kind === 'lifecycle' && event.phase === 'start') {
      this.overHttp = event.url !== undefined;
      if (PYTHON.test(event.target)) this.language = 'python';
      else if (JAVASCRIPT.test(event.target)) this.language = 'javascript';
    } else if (event.kind === 'http-request') {
      const hasSession = headerOf(event, 'mcp-session-id') !== undefined;
      const acceptsStream = headerOf(event, 'accept')?.includes('text/event-stream') ?? false;
      this.http.set(event.seq, { method: event.method, hasSession, acceptsStream });
    } else if (event.kind === 'http-response') {
      const mediaType = headerOf(event, 'content-type')?.split(';')[0]?.trim().toLowerCase();
      Object.assign(this.http.get(event.http) ?? {}, { status: event.status, mediaType });
    }
  }

  noteSent(event: EventOf<'frame'>, kind: MessageKind): void {
    this.lastSent = kind;
    this.hasNotified ||= kind === 'notification';
    const http = this.http.get(event.http);
    if (http) http.carried = kind;
  }

  noteAnswer(event: EventOf<'frame'>, request: OpenRequest, response: JsonObject): void {
    if (isErrorResponse(response)) return;
    const { result } = response;
    const envelope = objectAt(request.params, '_meta');
    const isDiscovery = request.method === 'server/discover';
    // An older server may answer any method at all with an empty result.
    if (isDiscovery && !arrayAt(result, 'supportedVersions')) return;
    const isInitialize = request.method === 'initialize';
    const version = isInitialize
      ? stringAt(result, 'protocolVersion')
      : stringAt(envelope, ENVELOPE.version);
    if (version === undefined) return;

    this.version = version;
    this.isStreamable = event.http !== undefined && event.http === request.http;
    this.clientCapabilities = isInitialize
      ? objectAt(request.params, 'capabilities')
      : objectAt(envelope, ENVELOPE.capabilities);
    if (!isInitialize && !isDiscovery) return;
    const { identity, capabilities } = readServerInfo(result);
    this.serverName = stringAt(identity, 'name');
    this.serverCapabilities = capabilities;
  }
}

function headerOf({ headers }: { headers: [string, string][] }, name: string): string | undefined {
  return headers.find(([key]) => key.toLowerCase() === name)?.[1];
}
