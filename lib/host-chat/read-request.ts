import { tryParseJson } from '@/lib/json/text';
import { isObject, type JsonObject } from '@/lib/json/value';
import type { Reply } from '@/lib/model/api';
import { mayDescribeTools, withDescribedTools, withUnwrappedCalls } from './described';
import type { HostRequest } from './request';
import { readChatCompletions } from './requests/chat-completions';
import { readGemini } from './requests/gemini';
import { readMessages } from './requests/messages';
import { readResponses } from './requests/responses';

const READERS = new Map<string | undefined, (body: JsonObject) => HostRequest | undefined>([
  ['chat-completions', readChatCompletions],
  ['messages', readMessages],
  ['responses', readResponses],
  ['gemini', readGemini],
]);

/**
 * Reads a `model-request` event leniently: a part that has the wrong type is skipped. Undefined for
 * an unknown API, or a body that holds no conversation.
 */
export function readRequest({ api, raw }: { api?: string; raw: string }): HostRequest | undefined {
  const body = tryParseJson(raw);
  const request = isObject(body) ? READERS.get(api)?.(body) : undefined;
  return request && withDescribedTools(request);
}

/** Returns a function that unwraps the calls in a reply to this request. */
export function unwrapperFor(event: { api?: string; raw: string }): (reply: Reply) => Reply {
  const style = (mayDescribeTools(event.raw) && readRequest(event)?.callStyle) || 'native';
  return (reply) => withUnwrappedCalls(reply, style);
}
