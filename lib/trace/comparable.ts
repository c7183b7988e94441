import { isObject, objectAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import { messagesIn } from '@/lib/protocol/message';
import type { TraceEvent } from './events';

/** An exchange without its ids and progress token, which differ between any two exchanges. */
export function comparableExchange(first: TraceEvent, answer: TraceEvent | undefined): JsonObject {
  return answer
    ? { request: contentOf(first), response: contentOf(answer) }
    : { request: contentOf(first) };
}

function contentOf(event: TraceEvent): Json {
  if (!('raw' in event)) {
    const blank = { seq: undefined, time: undefined, run: undefined, request: undefined };
    return JSON.parse(JSON.stringify({ ...event, ...blank })) as Json;
  }
  const messages = messagesIn(event.raw).map(withoutCounters);
  return messages.length > 1 ? messages : (messages[0] ?? event.raw);
}

function withoutCounters(message: JsonObject): JsonObject {
  const { params } = message;
  const rest = withKey(message, 'id', undefined);
  if (!isObject(params)) return rest;
  const meta = withKey(objectAt(params, '_meta') ?? {}, 'progressToken', undefined);
  return {
    ...rest,
    params: withKey(params, '_meta', Object.keys(meta).length > 0 ? meta : undefined),
  };
}
