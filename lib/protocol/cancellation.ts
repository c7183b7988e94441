import { at, type Json, type JsonObject } from '@/lib/json/value';
import { idOf } from './message';

const CANCELLED = 'notifications/cancelled';

/** A modern client gives its `envelope`. */
export function cancellationOf(requestId: Json, reason: string, envelope?: JsonObject): JsonObject {
  return { method: CANCELLED, params: { requestId, reason, ...(envelope && { _meta: envelope }) } };
}

/** If the message is a cancellation, the id that it names, as `idOf` gives it. */
export function idCancelledBy(message: JsonObject | undefined): string | undefined {
  if (message?.method !== CANCELLED) return undefined;
  return idOf({ id: at(message, 'params', 'requestId') ?? null });
}
