import { maskUrl } from '@/lib/masking/redact';
import { describeRpcError } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';
import { proxyFor } from '@/proxy/http/environment-proxy';
import {
  describeNetworkError,
  isHtmlPage,
  mediaTypeOf,
  type HttpExchange,
} from '@/proxy/http/exchange';
import { intermediaryIn } from './intermediary';

const EXCERPT_LENGTH = 300;
const RELEVANT_HEADER = /(?:www|proxy)-authenticate$|^(?:location|allow|retry-after|via)$/;

/** Describes the exchanges and their probes. Identical exchanges are shown once. */
export function evidenceOf(exchanges: readonly HttpExchange[]): string[] {
  const withProbes = exchanges.flatMap((exchange) => [exchange, ...(exchange.probes ?? [])]);
  const blocks = new Map(withProbes.map(linesOf).map((lines) => [lines.join('\n'), lines]));
  const [first] = exchanges;
  const proxy = first && proxyFor(new URL(first.url));
  const server = exchanges.find((exchange) => intermediaryIn(exchange))?.headers?.get('server');
  return [
    ...(proxy?.url ? [`${proxy.variable}=${proxy.url.protocol}//${proxy.url.host}`] : []),
    ...[...blocks.values()].flat(),
    ...(server ? [`server: ${excerpt(server, EXCERPT_LENGTH)}`] : []),
    ...exchanges.flatMap(({ renewalFailure }) => renewalFailure?.evidence ?? []),
  ];
}

function linesOf(exchange: HttpExchange): string[] {
  const { method, url, rpcMethod, status, headers = [], endpoint, error } = exchange;
  const outcome = [
    status && `${status} ${reasonPhrase(status)}`.trim(),
    mediaTypeOf(exchange),
    error ? describeNetworkError(error).trim() : undefined,
  ].filter(Boolean);
  const request = `${method} ${url}${rpcMethod ? ` (${rpcMethod})` : ''}`;
  const details = [
    ...[...headers]
      .filter(([name]) => RELEVANT_HEADER.test(name))
      .map(([name, value]) => `${name}: ${maskUrl(value)}`),
    endpoint === undefined ? '' : `endpoint: ${endpoint}`,
    contentOf(exchange).replace(/\s+/g, ' ').trim(),
  ];
  return [
    `${request} → ${outcome.join(', ') || 'no response'}`,
    ...details.filter(Boolean).map((detail) => excerpt(detail, EXCERPT_LENGTH)),
  ];
}

function contentOf({ body = '', answer }: HttpExchange): string {
  if (answer) return answer.error === undefined ? '' : describeRpcError(answer.error);
  if (!isHtmlPage(body)) return body;
  // Strip the markup, or the excerpt would end before the page's text begins.
  return body.replace(/<(script|style)\b.*?(?:<\/\1>|$)|<[^<>]*>|&nbsp;/gis, ' ');
}

/** Importing `node:http` also loads its WebSocket client, which would slow down a stdio start. */
function reasonPhrase(status: number): string {
  return process.getBuiltinModule('node:http').STATUS_CODES[status] ?? '';
}
