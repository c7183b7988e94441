import { msg } from '@/lib/i18n/text';
import { readObjectText } from '@/lib/json/object-text';
import { parseJson, stringifyJson, tryParseJson } from '@/lib/json/text';
import { isObject, objectAt, type JsonObject } from '@/lib/json/value';
import { hasEnvelope } from '@/lib/protocol/envelope';
import { messagesIn } from '@/lib/protocol/message';
import type { Side } from './schemas';

// The user writes only a message's body. Its id and method stay, so the two sides can still pair it.

const FIXED_KEYS = ['jsonrpc', 'id', 'method'];

export const SAMPLE_RESULT = stringifyJson(
  { result: { content: [{ type: 'text', text: 'Your text' }] } },
  2,
);
export const SAMPLE_ERROR = stringifyJson(
  { error: { code: -32603, message: 'Internal error' } },
  2,
);

/** The part of a message that can be edited, as indented JSON with its numbers as they were. */
export function bodyTextOf(raw: string): string {
  const [message = {}] = messagesIn(raw);
  const entries = Object.entries(message).filter(([key]) => !FIXED_KEYS.includes(key));
  return stringifyJson(Object.fromEntries(entries), 2);
}

/** Says why a text cannot be a body. The values may break the protocol, since that is worth trying. */
export function faultInBody(text: string, side: Side): string | undefined {
  const { object, fault } = readObjectText(text);
  if (!object) return fault;
  const fixed = FIXED_KEYS.find((key) => key in object);
  if (fixed) return msg`Leave out "${fixed}". It is filled in from the request.`;
  if (side === 'request')
    return Object.keys(object).every((key) => key === 'params')
      ? undefined
      : msg`A request has only "params" here.`;
  return 'result' in object || 'error' in object
    ? undefined
    : msg`An answer needs a "result" or an "error".`;
}

/** Whether an SDK's client would refuse this answer from a tool that has an `outputSchema`. */
export function lacksStructuredContent(body: string): boolean {
  const result = objectAt(tryParseJson(body), 'result') ?? {};
  return 'content' in result && !('structuredContent' in result) && result.isError !== true;
}

export function editedRequest({ id = null, method = null }: JsonObject, body: string): string {
  return stringifyJson({ jsonrpc: '2.0', id, method, ...objectAt(parseJson(body)) });
}

export function editedResponse({ id = null }: JsonObject, body: string): string {
  return stringifyJson({ jsonrpc: '2.0', id, ...objectAt(parseJson(body)) });
}

/** One body has to serve clients of every version, and a modern client needs a result's type. */
export function answerTo({ id = null, params }: JsonObject, body: string): string {
  const answer = objectAt(parseJson(body)) ?? {};
  if (hasEnvelope(params) && isObject(answer.result)) answer.result.resultType ??= 'complete';
  return stringifyJson({ jsonrpc: '2.0', id, ...answer });
}
