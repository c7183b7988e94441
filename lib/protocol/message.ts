import type { Diagnosis } from '@/lib/diagnosis';
import { msg, t } from '@/lib/i18n/text';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { at, isObject, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';

const EVIDENCE_LENGTH = 300;

/** `inspector` marks what mcp-inspect recorded itself, and which never crossed the wire. */
export const SENDERS = ['client', 'server', 'inspector'] as const;

export type Sender = (typeof SENDERS)[number];

/** The line that opens a message in the framing of language servers, which MCP does not use. */
export const LENGTH_HEADER = /^Content-Length: *\d+\r?$/i;

export type MessageKind = 'request' | 'notification' | 'response' | 'invalid';

/**
 * The messages in a frame: one, or several in a batch. Empty if the text is no attempt at JSON-RPC.
 * Lenient on purpose, so that a malformed message is still shown as a message.
 */
export function messagesIn(raw: string): JsonObject[] {
  if (!/^\s*[{[]/.test(raw)) return [];
  const parsed = tryParseJson(raw);
  const candidates = Array.isArray(parsed) ? parsed : [parsed];
  return candidates.every(resemblesMessage) ? candidates : [];
}

function resemblesMessage(value: Json | undefined): value is JsonObject {
  if (!isObject(value)) return false;
  return 'jsonrpc' in value || ('id' in value && ('result' in value || 'error' in value));
}

export function kindOf(message: JsonObject): MessageKind {
  if (typeof message.method === 'string') return 'id' in message ? 'request' : 'notification';
  return 'result' in message || 'error' in message ? 'response' : 'invalid';
}

/** The id as JSON text, so that `5` and `"5"` differ. Empty if there is none. */
export function idOf(message: JsonObject): string {
  return message.id === undefined ? '' : stringifyJson(message.id);
}

/** Some servers send `"error": null` beside their result. */
export function isErrorResponse(message: JsonObject): boolean {
  return message.error !== undefined && message.error !== null;
}

/** The response that a frame holds for the request with this id. */
export function responseIn(raw: string, id: string): JsonObject | undefined {
  const responses = messagesIn(raw).filter((message) => kindOf(message) === 'response');
  return responses.find((response) => idOf(response) === id) ?? responses[0];
}

/** One line for a JSON-RPC error object, however malformed. */
export function describeRpcError(error: Json | undefined): string {
  const message = stringAt(error, 'message');
  if (message === undefined) return stringifyJson(error ?? null);
  return msg`${message} (code ${stringifyJson(at(error, 'code') ?? null)})`;
}

/** `describeRpcError` for display. The server's message stays as it is. */
export function localizedRpcError(error: Json | undefined): string {
  const message = stringAt(error, 'message');
  if (message === undefined) return describeRpcError(error);
  return t`${message} (code ${stringifyJson(at(error, 'code') ?? null)})`;
}

export function diagnoseErrorResponse(
  method: string,
  error: Json | undefined,
  fix: string,
): Diagnosis {
  return {
    cause: msg`The server answered ${method} with an error.`,
    evidence: [excerpt(describeRpcError(error), EVIDENCE_LENGTH)],
    fix,
  };
}

/** The message of a frame that has this id, as `idOf` gives it. */
export function messageOfRow(raw: string, id: string): JsonObject | undefined {
  const messages = messagesIn(raw);
  return messages.find((message) => idOf(message) === id) ?? messages[0];
}

const MESSAGE_KEYS = new Set(['jsonrpc', 'id', 'method', 'params', 'result', 'error']);

/** The keys at a message's top level that JSON-RPC does not define. */
export function unknownKeysOf(message: JsonObject): string[] {
  return Object.keys(message).filter((key) => !MESSAGE_KEYS.has(key));
}
