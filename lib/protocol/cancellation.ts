import { at, type Json, type JsonObject } from '@/lib/json/value';
import { idOf } from './message';

const CANCELLED = 'notifications/cancelled';

export function cancellationOf(requestId: Json, reason: string): JsonObject {
  return { method: CANCELLED, params: { requestId, reason } };
}

/** If the message is a cancellation, the id that it names, as `idOf` gives it. */
export function idCancelledBy(message: JsonObject | undefined): string | undefined {
  if (message?.method !== CANCELLED) return undefined;
  return idOf({ id: at(message, 'params', 'requestId') ?? null });
}
