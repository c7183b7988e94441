import { numberAt } from '@/lib/json/value';
import { INTERNAL_ERROR, METHOD_NOT_FOUND, UNSUPPORTED_VERSION } from '@/lib/protocol/error-codes';
import {
  isAccepted,
  isEventStream,
  needsAuthorization,
  redirectOf,
  sseStreamOf,
  type HttpExchange,
} from '@/proxy/http/exchange';
import { hasKnownCause } from '.';

/**
 * Picks the exchange that explains a failed handshake. We try the modern era, the legacy era, and
 * then HTTP+SSE. The first failure is picked, unless it only shows a wrong guess of era or
 * transport, or a later attempt got further.
 */
export function decisiveFailure(tried: readonly HttpExchange[]): HttpExchange | undefined {
  const start = Math.max(tried.findIndex(reachedServer), 0);
  const failures = tried.slice(start).filter(hasFailed);
  return failures.find((failure) => !isWrongGuess(failure)) ?? failures[0];
}

/** Whether a healthy server of another era or transport would give this response. */
export function isWrongGuess(exchange: HttpExchange): boolean {
  const { method, rpcMethod, status = 0, answer } = exchange;
  if (!mayBeWrongEndpoint(exchange) || hasKnownCause(exchange) || sseStreamOf(exchange))
    return false;
  if (method === 'GET') return !isEventStream(exchange);
  const code = numberAt(answer?.error, 'code');
  if (rpcMethod === 'server/discover') return answer ? code !== INTERNAL_ERROR : status !== 200;
  if (rpcMethod !== 'initialize') return false;
  if (code === UNSUPPORTED_VERSION || code === METHOD_NOT_FOUND) return true;
  return status === 404 || status === 405 || redirectOf(exchange) !== undefined;
}

/** Whether trying another transport or path could succeed. */
export function mayBeWrongEndpoint(exchange: HttpExchange): boolean {
  const { status, error } = exchange;
  if (error !== undefined || status === undefined) return false;
  return status < 500 && status !== 421 && !needsAuthorization(exchange);
}

function reachedServer({ method, rpcMethod, answer, endpoint }: HttpExchange): boolean {
  if (method === 'GET') return endpoint !== undefined;
  return rpcMethod === 'initialize' && answer !== undefined && answer.error === undefined;
}

function hasFailed(exchange: HttpExchange): boolean {
  const { rpcMethod, answer, endpoint, retriedAfter, status, error } = exchange;
  if (retriedAfter || (status === undefined && error === undefined)) return false;
  if (answer) return answer.error !== undefined;
  if (hasKnownCause(exchange)) return true;
  if (wasFollowed(exchange)) return false;
  const needsNoAnswer =
    endpoint !== undefined || sseStreamOf(exchange) || rpcMethod?.startsWith('notifications/');
  return !needsNoAnswer || !isAccepted(exchange);
}

function wasFollowed(exchange: HttpExchange): boolean {
  const { opening = [], method } = exchange;
  const next = opening[opening.indexOf(exchange) + 1];
  return next?.method === method && next.url === redirectOf(exchange)?.href;
}
