import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import type { Json } from '@/lib/json/value';
import { isAboutMessage, isAboutSession } from '@/lib/protocol/http-refusals';
import { mediaType } from '@/lib/protocol/media';
import type { HeaderList } from '@/lib/protocol/transport';

/** How one HTTP request went, as evidence for a diagnosis. All of its text is masked. */
export interface HttpExchange {
  method: string;
  url: string;
  /** Its row in History. */
  row: number | undefined;
  hadSession: boolean;
  requestHeaders?: HeaderList;
  /** Only for OAuth. */
  requestBody?: string;
  /** The method of the JSON-RPC message that it carried. */
  rpcMethod?: string;
  /** The first exchanges of the same connection, in order. It may be one of them. */
  opening?: readonly HttpExchange[];

  status?: number;
  headers?: Headers;
  /** The start of a body that was no stream. */
  body?: string;
  /** Set once the JSON-RPC request that it carried has a response, on whichever stream. */
  answer?: { error: Json | undefined };
  /** The address for messages that an HTTP+SSE stream named. */
  endpoint?: string;
  /** The network's error, if there was no response or it broke off. */
  error?: unknown;
  /** How long nothing had arrived, before the response began or its stream broke. */
  quietMs?: number;

  /** The pings that were sent to learn why it failed. */
  probes?: HttpExchange[];
  /** Why it was refused, if it was then sent again with a new token. */
  retriedAfter?: Diagnosis;
  /** Why its token, which was refused, could not be renewed. */
  renewalFailure?: Diagnosis;
}

/** The exchange behind each response that `RecordingFetch` has returned. */
export const exchangeOf = new WeakMap<Response, HttpExchange>();

export function mediaTypeOf({ headers }: HttpExchange): string {
  return mediaType(headers?.get('content-type') ?? undefined) ?? '';
}

export function sentHeader({ requestHeaders }: HttpExchange, name: string): string | undefined {
  return requestHeaders?.find(([sent]) => sent === name)?.[1];
}

export function isEventStream(exchange: HttpExchange): boolean {
  return exchange.status === 200 && mediaTypeOf(exchange) === 'text/event-stream';
}

/** A whole HTML page is no acceptance, whatever its status: many sites serve one at every path. */
export function isAccepted({ status = Infinity, error, body = '' }: HttpExchange): boolean {
  return status < 300 && error === undefined && !isHtmlPage(body);
}

export function isHtmlPage(body: string): boolean {
  return /^\s*<(?:!doctype html|html)/i.test(body);
}

export function needsAuthorization({ status }: HttpExchange): boolean {
  return status === 401 || status === 403;
}

export function redirectOf({ status = 0, headers, url }: HttpExchange): URL | undefined {
  const location = status >= 300 && status < 400 ? headers?.get('location') : undefined;
  return (location && URL.parse(location, url)) || undefined;
}

/** The exchanges of the connection's opening that came before this one. */
export function earlierThan(exchange: HttpExchange): readonly HttpExchange[] {
  const { opening = [] } = exchange;
  return opening.includes(exchange) ? opening.slice(0, opening.indexOf(exchange)) : opening;
}

/** For a message that was posted over HTTP+SSE, the stream that named the address. */
export function sseStreamOf(exchange: HttpExchange): HttpExchange | undefined {
  if (exchange.method !== 'POST') return undefined;
  return earlierThan(exchange).findLast(
    ({ method, endpoint }) => method === 'GET' && endpoint !== undefined,
  );
}

export function describeNetworkError(error: unknown): string {
  return error instanceof AggregateError
    ? error.errors.map(messageOf).join('; ')
    : messageOf(error);
}

/**
 * Many servers answer every GET with 404, so only a POST tells. The specification asks for 404, but
 * servers that follow older examples of the TypeScript SDK answer 400.
 */
export function hasLostSession({ method, status, hadSession, body = '' }: HttpExchange): boolean {
  if (method !== 'POST' || !hadSession) return false;
  return status === 404 ? !isAboutMessage(body) : status === 400 && isAboutSession(body);
}

export function headerListOf(headers: Partial<Record<string, string | string[]>>): HeaderList {
  return Object.entries(headers).flatMap(([name, values]) =>
    [values ?? []].flat().map((value): HeaderList[number] => [name, value]),
  );
}
