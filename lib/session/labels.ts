import { asText } from '@/lib/json/as-text';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { listKindOf, LISTS, type ListKind } from '@/lib/protocol/lists';
import { LOG_METHOD, logLine } from '@/lib/protocol/logs';
import { isErrorResponse } from '@/lib/protocol/message';
import { textsIn } from '@/lib/protocol/result-text';
import { needsInput } from '@/lib/protocol/tasks';
import { excerpt } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';
import type { RowFields, RowStatus } from './rows';

const LABEL_LENGTH = 100;
const CODE_LENGTH = 20;
export const ITEM_COUNTS: Record<ListKind, (count: number) => string> = {
  tools: (count) => formatCount(count, 'tool'),
  resources: (count) => formatCount(count, 'resource'),
  templates: (count) => formatCount(count, 'template'),
  prompts: (count) => formatCount(count, 'prompt'),
  skills: (count) => formatCount(count, 'skill'),
};

export function label(text: string): string {
  return excerpt(text, LABEL_LENGTH);
}

/** What a request or notification is about: the tool's name, the resource's URI, the log line. */
export function topicOf(message: JsonObject): string {
  const { params } = message;
  if (message.method === LOG_METHOD) return label(logLine(params));
  const subject =
    at(params, 'name') ??
    at(params, 'uri') ??
    at(params, 'message') ??
    at(params, 'taskId') ??
    at(params, 'progress') ??
    at(params, 'argument', 'name');
  if (subject === undefined) return '';
  return label(asText(subject));
}

/** For a list's page, how many items it holds. */
export function summaryOf(method: string, result: Json | undefined): string | undefined {
  const kind = listKindOf(method);
  const items = kind && arrayAt(result, LISTS[kind].key);
  return items && ITEM_COUNTS[kind](items.length);
}

/** What a response says of its failure. Empty for a response that is no failure. */
export function failureOf(response: JsonObject): Partial<Pick<RowFields, 'code' | 'reason'>> {
  const { error = null, result } = response;
  if (!isErrorResponse(response))
    return at(result, 'isError') === true ? { reason: label(textsIn(result)[0] ?? '') } : {};
  const code = at(error, 'code');
  return {
    code: code === undefined ? undefined : excerpt(stringifyJson(code), CODE_LENGTH),
    reason: label(stringAt(error, 'message') ?? stringifyJson(error)),
  };
}

export function statusOf(response: JsonObject): RowStatus {
  if (isErrorResponse(response)) return 'error';
  if (at(response.result, 'isError') === true) return 'tool error';
  return needsInput(response.result) ? 'needs input' : 'ok';
}
