import { messageOf } from '@/lib/errors';
import { mediaType } from '@/lib/protocol/media';
import type { HeaderList } from '@/lib/trace/events';

/** How one HTTP request went, as evidence for a diagnosis. */
export interface HttpExchange {
  method: string;
  url: string;
  /** Its row in History. */
  row: number | undefined;
  hadSession: boolean;
  /** Masked, and only for OAuth. */
  requestBody?: string;
  status?: number;
  headers?: Headers;
  /** The start of a body that was no stream. */
  body?: string;
  /** The network's error, if there was no response or it broke off. */
  error?: unknown;
}

export function mediaTypeOf({ headers }: HttpExchange): string {
  return mediaType(headers?.get('content-type') ?? undefined) ?? '';
}

export function isEventStream(exchange: HttpExchange): boolean {
  return exchange.status === 200 && mediaTypeOf(exchange) === 'text/event-stream';
}

export function needsAuthorization({ status }: HttpExchange): boolean {
  return status === 401 || status === 403;
}

export function describeNetworkError(error: unknown): string {
  return error instanceof AggregateError
    ? error.errors.map(messageOf).join('; ')
    : messageOf(error);
}

/** Many servers answer every GET with 404, so only a POST tells. */
export function hasLostSession({ method, status, hadSession }: HttpExchange): boolean {
  return method === 'POST' && status === 404 && hadSession;
}

export function headerListOf(headers: Partial<Record<string, string | string[]>>): HeaderList {
  return Object.entries(headers).flatMap(([name, values]) =>
    [values ?? []].flat().map((value): HeaderList[number] => [name, value]),
  );
}
