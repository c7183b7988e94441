import type { Complete } from '@/components/schema-form/form-context';
import { awaitCall } from '@/components/state/calls';
import type { ConnectionState } from '@/lib/bridge/state';
import { arrayAt, objectAt, type Json, type JsonObject } from '@/lib/json/value';

const MAX_SUGGESTIONS = 100;

/** Completions for the arguments of a prompt or template, if the server offers any. */
export function completionsFor(
  { id: connection, status, handshake }: ConnectionState,
  ref: JsonObject,
  args: Json,
): Complete | undefined {
  if (!handshake?.offers.completions) return undefined;
  return async (name, value) => {
    if (status !== 'Connected') return [];
    const others = Object.entries(objectAt(args) ?? {}).filter(
      ([key, other]) => key !== name && typeof other === 'string',
    );
    const context = others.length > 0 && { context: { arguments: Object.fromEntries(others) } };
    const params = { ref, argument: { name, value }, ...context };
    try {
      const request = { method: 'completion/complete', params };
      const { result } = await awaitCall(connection, 'completion', request);
      const values = arrayAt(result, 'completion', 'values') ?? [];
      return values.filter((offer) => typeof offer === 'string').slice(0, MAX_SUGGESTIONS);
    } catch {
      // Suggestions are optional, and History shows the failed request.
      return [];
    }
  };
}
