import type { Diagnosis } from '@/lib/diagnosis';
import type { HttpExchange } from '@/proxy/http/exchange';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { OVERSIZED_FRAME } from '../wire';
import type { Explanation } from './cause';
import { evidenceOf } from './evidence';
import { explainNetworkError } from './network-error';
import { explainResponse } from './response';
import { HTTP_CAUSES } from './table';

/** Explains a failed exchange, with `all` as the evidence. */
export function diagnoseHttp(
  exchange: HttpExchange,
  all: readonly HttpExchange[] = [exchange],
): Diagnosis {
  if (exchange.error instanceof FrameTooLargeError) return OVERSIZED_FRAME;
  const explanation =
    knownCause(exchange) ??
    (exchange.error ? explainNetworkError(exchange) : explainResponse(exchange));
  return { ...explanation, evidence: evidenceOf(all) };
}

/** Whether the evidence says more than the status or the network's error alone. */
export function hasKnownCause(exchange: HttpExchange): boolean {
  return knownCause(exchange) !== undefined;
}

function knownCause(exchange: HttpExchange): Explanation | undefined {
  return HTTP_CAUSES.map((cause) => cause(exchange)).find(Boolean);
}
