import { stringAt, type JsonObject } from '@/lib/json/value';
import { kindOf } from '@/lib/protocol/message';
import type { Frame } from '@/proxy/pipeline/frame';

export const INITIALIZED = 'notifications/initialized';

export function bytesOf({ text: { raw, rawBase64 } }: Frame): Buffer {
  return rawBase64 === undefined ? Buffer.from(raw) : Buffer.from(rawBase64, 'base64');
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
