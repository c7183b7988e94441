import { arrayAt, at, objectAt, stringAt, type Json } from '@/lib/json/value';
import type { ReadableApi } from './api';
import { apiAtPath } from './base-url';

const GEMINI_METHOD = /:(?:streamG|g)enerateContent$/;
const GEMINI_MODEL = /\/models\/([^:]+):/;
/** These take a conversation or a text too, but no model answers it. */
const NOT_GENERATING = /(?:tokens?|tokenize|token-count|embed\w*|moderations)\/*$/i;
const PROMPT_KEYS = ['messages', 'contents', 'input', 'prompt'];

export interface TappedRequest {
  /** Undefined for an API that has no reader. */
  api: ReadableApi | undefined;
  model: string | undefined;
}

/** Says what a host's POST asks of a model. Undefined if it asks for no reply, as a token count does. */
export function readTappedRequest(path: string, json: Json | undefined): TappedRequest | undefined {
  if (NOT_GENERATING.test(path)) return undefined;
  const api = GEMINI_METHOD.test(path) ? 'gemini' : apiAtPath(path);
  if (!api && PROMPT_KEYS.every((key) => at(json, key) === undefined)) return undefined;
  return { api, model: GEMINI_MODEL.exec(path)?.[1] ?? stringAt(json, 'model') };
}

/**
 * The members of a request's body that may hold a credential, by name: a gateway's key, and what the
 * provider is given to sign in to an MCP server.
 */
export function credentialMembersIn(json: Json | undefined): [name: string, value: string][] {
  const servers = ['mcp_servers', 'tools'].flatMap((key) => arrayAt(json, key) ?? []);
  const members = [
    ...['api_key', 'apiKey'].map((name) => [name, at(json, name)] as const),
    ...servers.flatMap((server) => [
      ...['authorization', 'authorization_token'].map((name) => [name, at(server, name)] as const),
      ...Object.entries(objectAt(server, 'headers') ?? {}),
    ]),
  ];
  return members.flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : []));
}
