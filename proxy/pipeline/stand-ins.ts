import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/client';
import { ExactNumber } from '@/lib/json/exact-number';
import { parseJson, stringifyJson } from '@/lib/json/text';
import {
  arrayAt,
  at,
  isNumber,
  numberAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { INTERNAL_ERROR } from '@/lib/protocol/error-codes';
import { isErrorResponse, kindOf } from '@/lib/protocol/message';

// The SDK is built for hosts: it throws on, drops or waits out what a debugger must show. So it
// never sees a server's own response. It gets a valid stand-in that keeps its bookkeeping right,
// and the real one is read from the trace.

/** Valid as the result of any method, in either era. */
const EMPTY_RESULT = {
  resultType: 'complete',
  ttlMs: 0,
  cacheScope: 'private',
  capabilities: {},
  serverInfo: { name: '', version: '' },
  content: [],
  contents: [],
  messages: [],
  tools: [],
  prompts: [],
  resources: [],
  resourceTemplates: [],
  completion: { values: [] },
};

export function responseStandIn(id: RequestId, response: JsonObject): JSONRPCMessage {
  const { result, error } = response;
  if (isErrorResponse(response)) {
    const supported = strings(at(error, 'data', 'supported'));
    return errorStandIn(id, stringAt(error, 'message'), numberAt(error, 'code'), { supported });
  }
  const negotiation = {
    protocolVersion: stringAt(result, 'protocolVersion') ?? '',
    supportedVersions: strings(at(result, 'supportedVersions')),
  };
  return { jsonrpc: '2.0', id, result: { ...EMPTY_RESULT, ...negotiation } };
}

export function errorStandIn(
  id: RequestId,
  message = '',
  code?: number,
  data?: unknown,
): JSONRPCMessage {
  const safeCode = code !== undefined && Number.isSafeInteger(code) ? code : INTERNAL_ERROR;
  return { jsonrpc: '2.0', id, error: { code: safeCode, message, data } };
}

/** What the SDK must act on among the server's own messages: requests, and their cancellation. */
export function initiativeStandIn(message: JsonObject): JSONRPCMessage | undefined {
  const { id, method, params = {} } = message;
  if (typeof method !== 'string') return undefined;
  if (kindOf(message) === 'request') {
    // As text, params of any shape get past the SDK's checks, and so get an answer.
    return { jsonrpc: '2.0', id: idStandIn(id), method, params: { text: stringifyJson(params) } };
  }
  if (method !== 'notifications/cancelled') return undefined;
  return { jsonrpc: '2.0', method, params: { requestId: idStandIn(at(params, 'requestId')) } };
}

/** The params of a server's request, from those of its stand-in. */
export function realParams(standIn: Record<string, unknown> | undefined): Json {
  return parseJson(String(standIn?.text));
}

/** A number that the SDK would refuse or round goes masked, and is answered with the same digits. */
function idStandIn(id: Json = null): RequestId {
  if (typeof id === 'string' || (typeof id === 'number' && Number.isSafeInteger(id))) return id;
  return new ExactNumber(isNumber(id) ? String(id) : 'null').toJSON();
}

function strings(list: Json | undefined): string[] {
  return arrayAt(list)?.filter((item) => typeof item === 'string') ?? [];
}
