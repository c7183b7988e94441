import { objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';

export interface ServerInfo {
  identity: JsonObject;
  capabilities: JsonObject;
  instructions: string | undefined;
}

/** What a server says of itself in its `initialize` or `server/discover` result. */
export function readServerInfo(result: Json | undefined): ServerInfo {
  return {
    identity:
      objectAt(result, 'serverInfo') ??
      objectAt(result, '_meta', 'io.modelcontextprotocol/serverInfo') ??
      {},
    capabilities: objectAt(result, 'capabilities') ?? {},
    instructions: stringAt(result, 'instructions'),
  };
}
