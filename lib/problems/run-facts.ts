import { arrayAt, at, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { isErrorResponse, type MessageKind } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import type { OpenRequest } from '@/lib/session/open-requests';
import type { EventOf, TraceEvent } from '@/lib/trace/events';
import { RecentExchanges } from './http-facts';
import type { TimeLimited } from './tool-results';

const PYTHON = /\.py\b|\b(?:python[\d.]*|py|uvx?|pipx|poetry|fastmcp)(?:\.exe)?(?=["' ]|$)/i;
const JAVASCRIPT =
  /\.[mc]?[jt]s\b|\b(?:node|np[mx]|pnpm|yarn|tsx|bunx?|deno)(?:\.\w+)?(?=["' ]|$)/i;

const FASTMCP_FLAGS = [
  ['tools', 'listChanged'],
  ['prompts', 'listChanged'],
  ['resources', 'listChanged'],
  ['resources', 'subscribe'],
];

export type Language = 'python' | 'javascript';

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
  readonly http = new RecentExchanges();

  constructor(readonly timeLimited: TimeLimited) {}

  /**
   * Whether the capabilities look like those that FastMCP and MCPServer write in Python, where the
   * author cannot change them: all three lists, each with its flags spelled out.
   */
  get isFastMcp(): boolean {
    const flags = FASTMCP_FLAGS.map((path) => at(this.serverCapabilities, ...path));
    if (flags.some((flag) => typeof flag !== 'boolean')) return false;
    return this.language ? this.language === 'python' : flags.includes(false);
  }

  get isPython(): boolean {
    return this.language === 'python' || this.isFastMcp;
  }

  noteEvent(event: TraceEvent): void {
    if (event.kind === 'lifecycle' && event.phase === 'start') {
      this.overHttp = event.url !== undefined;
      if (PYTHON.test(event.target)) this.language = 'python';
      else if (JAVASCRIPT.test(event.target)) this.language = 'javascript';
    }
    this.http.note(event);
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
