import type { Complete } from '@/components/schema-form/form-context';
import { ask } from '@/components/state/bridge';
import { fetchResults } from '@/components/state/trace-queries';
import type { ConnectionState } from '@/lib/bridge/state';
import { stringifyJson } from '@/lib/json/text';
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
    const params = stringifyJson({ ref, argument: { name, value }, ...context });
    try {
      const { calls } = await ask('call', {
        connection,
        subject: 'completion',
        method: 'completion/complete',
        params,
      });
      const row = calls.findLast(({ phase }) => phase === 'done')?.last;
      const [result] =
        row?.answer === undefined
          ? []
          : await fetchResults(connection, [{ event: row.answer, id: row.id }]);
      const values = arrayAt(result, 'completion', 'values') ?? [];
      return values.filter((offer) => typeof offer === 'string').slice(0, MAX_SUGGESTIONS);
    } catch {
      // Suggestions are optional, and History shows the failed request.
      return [];
    }
  };
}
