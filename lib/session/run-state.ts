import { arrayAt, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { isErrorResponse } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import type { TransportKind } from '@/lib/protocol/transport';
import type { Entry, PhaseOf } from '@/lib/trace/events';
import type { PairedMessage, RunObserver } from './run-observer';

/** What the two sides of one run have agreed on so far. */
export class RunState implements RunObserver {
  start: PhaseOf<'start'> | undefined;
  transport: TransportKind = 'stdio';
  /** Whether the handshake was answered in the response to its own POST. */
  isStreamable = false;
  /** The protocol version. Undefined until the server has accepted one. */
  version: string | undefined;
  serverName: string | undefined;
  serverCapabilities: JsonObject | undefined;
  clientCapabilities: JsonObject | undefined;

  event({ event }: Entry): void {
    if (event.kind === 'http-body' && event.sse?.event === 'endpoint') this.transport = 'sse';
    if (event.kind !== 'lifecycle') return;
    if (event.phase === 'connected') this.transport = event.transport;
    if (event.phase !== 'start') return;
    this.start = event;
    this.transport = event.url === undefined ? 'stdio' : 'http';
  }

  message(paired: PairedMessage): void {
    const version = versionAcceptedBy(paired);
    const { event, request, message } = paired;
    if (version === undefined || !request) return;
    this.version = version;
    this.isStreamable = event.http !== undefined && event.http === request.http;
    this.clientCapabilities =
      request.method === 'initialize'
        ? objectAt(request.params, 'capabilities')
        : objectAt(request.params, '_meta', ENVELOPE.capabilities);
    if (!isHandshakeMethod(request.method)) return;
    const { identity, capabilities } = readServerInfo(message.result);
    this.serverName = stringAt(identity, 'name');
    this.serverCapabilities = capabilities;
  }
}

export function isHandshakeMethod(method: string): boolean {
  return method === 'initialize' || method === 'server/discover';
}

/** The version that a server's result agrees to: that of `initialize`, or of a modern request. */
export function versionAcceptedBy({ event, request, message }: PairedMessage): string | undefined {
  if (!request || event.from === 'client' || isErrorResponse(message)) return undefined;
  // A reloading tap answers when no server does, which agrees to nothing.
  if (event.byTap) return undefined;
  const { method, params } = request;
  if (method === 'initialize') return stringAt(message.result, 'protocolVersion');
  // An older server may answer any method at all with an empty result.
  if (method === 'server/discover' && !arrayAt(message.result, 'supportedVersions'))
    return undefined;
  return stringAt(params, '_meta', ENVELOPE.version);
}
