import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { idOf, kindOf } from '@/lib/protocol/message';
import { Frame } from '@/proxy/pipeline/frame';

export const CANCELLED = 'notifications/cancelled';
export const INITIALIZED = 'notifications/initialized';

export function frameOf(message: JsonObject): Frame {
  return new Frame({ raw: stringifyJson({ jsonrpc: '2.0', ...message }) });
}

export function bytesOf({ text: { raw, rawBase64 } }: Frame): string | Buffer {
  return rawBase64 === undefined ? raw : Buffer.from(rawBase64, 'base64');
}

export function methodOf(message: JsonObject | undefined): string {
  return stringAt(message, 'method') ?? '';
}

export function requestsIn({ messages }: Frame): JsonObject[] {
  return messages.filter((message) => kindOf(message) === 'request');
}

/** The frame's message, unless it is a batch. The tap never rewrites a batch. */
export function onlyMessageIn({ messages }: Frame): JsonObject | undefined {
  return messages.length === 1 ? messages[0] : undefined;
}

export function cancellationOf(requestId: Json, reason: string): JsonObject {
  return { method: CANCELLED, params: { requestId, reason } };
}

/** If the message is a cancellation, the id that it names, as `idOf` gives it. */
export function idCancelledBy(message: JsonObject | undefined): string | undefined {
  if (methodOf(message) !== CANCELLED) return undefined;
  return idOf({ id: at(message, 'params', 'requestId') ?? null });
}
