import type { JsonObject } from '@/lib/json/value';

/** The keys of `_meta` by which a modern request says what a handshake once did. */
export const ENVELOPE = {
  version: 'io.modelcontextprotocol/protocolVersion',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  client: 'io.modelcontextprotocol/clientInfo',
  logLevel: 'io.modelcontextprotocol/logLevel',
} as const;

/** That of a client with no capabilities. */
export function envelope(version: string, client: JsonObject): JsonObject {
  return { [ENVELOPE.version]: version, [ENVELOPE.client]: client, [ENVELOPE.capabilities]: {} };
}
