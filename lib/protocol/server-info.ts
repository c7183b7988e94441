import { at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { isDeclared } from './lists';

/** The key of `_meta` under which a modern result names its server. */
export const SERVER_INFO = 'io.modelcontextprotocol/serverInfo';

export interface ServerInfo {
  identity: JsonObject;
  capabilities: JsonObject;
  instructions: string | undefined;
}

/** What a server says of itself in its `initialize` or `server/discover` result. */
export function readServerInfo(result: Json | undefined): ServerInfo {
  return {
    identity: objectAt(result, 'serverInfo') ?? objectAt(result, '_meta', SERVER_INFO) ?? {},
    capabilities: objectAt(result, 'capabilities') ?? {},
    instructions: stringAt(result, 'instructions'),
  };
}

export type ServerOffers = Record<
  'completions' | 'logging' | 'skills' | 'subscriptions' | 'toolTasks',
  boolean
>;

/** The optional parts of the protocol that a server declares. */
export function readOffers(capabilities: JsonObject): ServerOffers {
  return {
    completions: Boolean(at(capabilities, 'completions')),
    logging: Boolean(at(capabilities, 'logging')),
    skills: isDeclared('skills', capabilities),
    subscriptions: Boolean(at(capabilities, 'resources', 'subscribe')),
    toolTasks: Boolean(at(capabilities, 'tasks', 'requests', 'tools', 'call')),
  };
}
