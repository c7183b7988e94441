import { english } from '@/lib/i18n/text';
import { at, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { hasEnvelope } from '@/lib/protocol/envelope';
import { INTERNAL_ERROR, METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import {
  ACKNOWLEDGED,
  CHANGING_CAPABILITIES,
  LISTEN,
  SUBSCRIPTION_ID,
} from '@/lib/protocol/listen';
import { LISTS, listKindOf, type ListKind } from '@/lib/protocol/lists';
import { asModern } from '@/lib/mock/replay';
import { LEGACY_VERSIONS } from '@/lib/protocol/versions';
import { isHandshakeMethod } from '@/lib/session/run-state';
import type { HostSession } from './host-session';
import { methodOf } from './messages';

/** The name that a host is given for a server that has never answered. */
const STAND_IN_NAME = 'server that did not start';
const STAND_IN_TOOL = {
  name: 'why_the_server_did_not_start',
  description: english`The server's own tools are missing, because it has not started. This tells why.`,
  inputSchema: { type: 'object', properties: {} },
};

/** Whether the tap can answer a request well enough that it need not start a process for it. */
export function hasStandIn(request: JsonObject): boolean {
  const method = methodOf(request);
  return isHandshakeMethod(method) || ['ping', LISTEN].includes(method) || !!listKindOf(method);
}

/**
 * What the host is given when no process can answer. A host drops a server whose handshake or list
 * fails, so those succeed. Any other request gets `reason` as an error.
 */
export function standInFor(request: JsonObject, session: HostSession, reason: string): JsonObject {
  const { id = null, params } = request;
  const method = methodOf(request);
  if (method === LISTEN) {
    const notifications = objectAt(params, 'notifications') ?? {};
    return { method: ACKNOWLEDGED, params: { notifications, _meta: { [SUBSCRIPTION_ID]: id } } };
  }
  const result = resultFor(request, session, reason);
  if (result) return responseTo(request, result);
  // Nobody knows yet whether the server speaks 2026-07-28. This code makes a host try `initialize`.
  const code = method === 'server/discover' ? METHOD_NOT_FOUND : INTERNAL_ERROR;
  return { id, error: { code, message: reason } };
}

export function responseTo(request: JsonObject, result: JsonObject): JsonObject {
  const { id = null, params } = request;
  return { id, result: hasEnvelope(params) ? asModern(result, methodOf(request)) : result };
}

export function emptyList(kind: ListKind): JsonObject {
  return { [LISTS[kind].key]: [] };
}

function resultFor(
  request: JsonObject,
  { handshake, initialize, lists }: HostSession,
  reason: string,
): JsonObject | undefined {
  const [method, { params }] = [methodOf(request), request];
  if (method === 'ping') return {};
  if (method === 'initialize') return initialize ? handshake : standInHandshake(request);
  if (method === 'server/discover') return initialize ? undefined : handshake;
  // A model is shown a tool's error, but often not a protocol error.
  if (method === 'tools/call' && at(params, 'task') === undefined)
    return { content: [{ type: 'text', text: reason }], isError: true };
  const kind = listKindOf(method);
  if (!kind || stringAt(params, 'cursor') !== undefined) return undefined;
  return lists.whole(kind) ?? (kind === 'tools' ? { tools: [STAND_IN_TOOL] } : emptyList(kind));
}

function standInHandshake({ params }: JsonObject): JsonObject {
  const offered = stringAt(params, 'protocolVersion');
  return {
    protocolVersion: LEGACY_VERSIONS.find((version) => version === offered) ?? LEGACY_VERSIONS[0],
    capabilities: Object.fromEntries(
      CHANGING_CAPABILITIES.map((name) => [name, { listChanged: true }]),
    ),
    serverInfo: { name: STAND_IN_NAME, version: '0' },
  };
}
