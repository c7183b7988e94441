import { at, objectAt, type Json, type JsonObject } from '@/lib/json/value';

/** The keys of `_meta` in which each modern request carries what `initialize` used to carry. */
export const ENVELOPE = {
  version: 'io.modelcontextprotocol/protocolVersion',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  client: 'io.modelcontextprotocol/clientInfo',
  logLevel: 'io.modelcontextprotocol/logLevel',
} as const;

export function envelope(
  version: string,
  client: JsonObject,
  capabilities: JsonObject = {},
): JsonObject {
  return {
    [ENVELOPE.version]: version,
    [ENVELOPE.client]: client,
    [ENVELOPE.capabilities]: capabilities,
  };
}

/** Whether these are the params of a modern request. */
export function hasEnvelope(params: Json | undefined): boolean {
  return at(params, '_meta', ENVELOPE.version) !== undefined;
}

const ABOUT_CLIENT = new Set<string>([ENVELOPE.version, ENVELOPE.client, ENVELOPE.capabilities]);

/** What `envelope` put into a request's `_meta`. Undefined if the request is not modern. */
export function envelopeIn(params: Json | undefined): JsonObject | undefined {
  if (!hasEnvelope(params)) return undefined;
  const meta = Object.entries(objectAt(params, '_meta') ?? {});
  return Object.fromEntries(meta.filter(([key]) => ABOUT_CLIENT.has(key)));
}

const ADDED_BY_CLIENTS = new Set<string>([...Object.values(ENVELOPE), 'progressToken']);

/** A recorded request's params, without what a client adds to each by itself. */
export function ownParams({ _meta: meta, ...params }: JsonObject): JsonObject {
  const own = Object.entries(objectAt(meta) ?? {}).filter(([key]) => !ADDED_BY_CLIENTS.has(key));
  return own.length > 0 ? { ...params, _meta: Object.fromEntries(own) } : params;
}
