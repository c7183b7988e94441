import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { asText } from '@/lib/json/as-text';
import { tryParseJson } from '@/lib/json/text';
import { at, numberAt, type Json } from '@/lib/json/value';
import { providerAt } from '@/lib/model/providers';
import type { ResponseReader } from '@/lib/model/response-reader';
import { headerIn } from '@/lib/protocol/transport';
import { excerpt } from '@/lib/text/plain';
import type { EventOf } from '@/lib/trace/events';

const EVIDENCE_LENGTH = 600;
const SEARCHED_LENGTH = 4000;
const QUOTATION = /['"](?:input|failed_generation)\\*['"]:.*/s;
const RELEVANT_HEADER = /^(?:location|retry-after|(?:x-)?request-id)$/;

export interface EndedExchange {
  request: Omit<EventOf<'model-request'>, 'raw'>;
  response: EventOf<'model-response'> | undefined;
  ending: EventOf<'model-end'> | undefined;
  reader: ResponseReader | undefined;
}

/** An exchange that brought no usable reply, with what the causes look at. */
export interface Refusal extends EndedExchange {
  /** The provider's title, or the host. */
  provider: string;
  /** The HTTP status, or the one that an error names after HTTP 200. */
  status: number;
  /** The provider's error as text. It is empty for a web page. */
  errorText: string;
  /** The same, up to where it quotes the conversation, whose words must not decide the cause. */
  said: string;
  isHtml: boolean;
  /** The request's body. */
  sent: string;
}

export interface Explanation extends Omit<Diagnosis, 'evidence'> {
  /** Whether the same request may succeed later. */
  mayPass?: boolean;
}

/** Returns undefined if the evidence does not fit. */
export type Cause = (refusal: Refusal) => Explanation | undefined;

export function readRefusal(exchange: EndedExchange, sent: string): Refusal {
  const { request, response, ending, reader } = exchange;
  const [start, error, given] = [reader?.start ?? '', reader?.reply.error, response?.status ?? 0];
  const isHtml = /^<(?:!doctype html|html|head|body)/i.test(start);
  const body = given < 300 || isHtml ? undefined : (tryParseJson(start) ?? start);
  // Some servers have only the status's name under `error`, and the message beside it.
  const errorText = textOf(typeof error === 'object' ? (error ?? body) : (body ?? error));
  const said = errorText.replace(QUOTATION, '');
  const provider =
    providerAt(request.url)?.title ?? URL.parse(request.url)?.host ?? msg`The provider`;
  const status = given < 300 ? (statusIn(error) ?? given) : given;
  return { request, response, ending, reader, provider, status, errorText, said, isHtml, sent };
}

/** Writing JSON again turns escapes such as `\u4f59` into their characters. */
function textOf(error: Json = ''): string {
  return asText(error).slice(0, SEARCHED_LENGTH);
}

function statusIn(error: Json | undefined): number | undefined {
  const code = numberAt(error, 'code') ?? 0;
  return code >= 400 && code < 600 ? code : undefined;
}

export function headerOf({ response }: Refusal, name: string): string | undefined {
  return headerIn(response?.headers, name);
}

export function sentAt({ sent }: Refusal, ...path: (string | number)[]): Json | undefined {
  return at(tryParseJson(sent), ...path);
}

export function evidenceOf(refusal: Refusal): string[] {
  const { request, response, reader } = refusal;
  const finish = reader?.reply.providerFinish;
  return [
    `POST ${request.url} → ${response?.status ?? 'no response'}`,
    ...(response?.headers ?? [])
      .filter(([name]) => RELEVANT_HEADER.test(name))
      .map(([name, value]) => `${name}: ${value}`),
    finish ? `finish reason: ${finish}` : '',
    contentOf(refusal).replace(/\s+/g, ' ').trim(),
  ]
    .filter(Boolean)
    .map((line) => excerpt(line, EVIDENCE_LENGTH));
}

function contentOf({ errorText, isHtml, reader }: Refusal): string {
  if (errorText || !reader) return errorText;
  const { start, unreadable, reply } = reader;
  // With its markup, the excerpt would end before the page's text begins.
  if (isHtml) return start.replace(/<(script|style)\b.*?(?:<\/\1>|$)|<[^<>]*>/gis, ' ');
  return unreadable ?? (reply.providerFinish ? '' : start);
}
