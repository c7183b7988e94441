import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import type { Fault } from './fault';
import type { Subschema } from './subschemas';
import { createValidator } from './validate';

/** Only these keywords can make validation run for ever. */
const MAY_BE_SLOW = /"(?:pattern|patternProperties|format|\$ref)":/;

/** Validates each `default` and returns its first fault. Throws only if `timeLimited` does. */
export function defaultFaults(
  parts: Subschema[],
  timeLimited: <T>(work: () => T) => T,
): { part: Subschema; fault: Fault }[] {
  const withDefault = parts.filter(({ schema }) => 'default' in schema);
  const { $defs = {}, definitions = {} } = parts[0]?.schema ?? {};
  const texts = withDefault.map(({ schema }) => stringifyJson(schema));
  const check = (): { part: Subschema; fault: Fault }[] =>
    withDefault.flatMap((part, index) => {
      const referred = texts[index]?.includes('"$ref":') ? { $defs, definitions } : undefined;
      const fault = firstFault({ ...referred, ...part.schema });
      return fault ? { part, fault } : [];
    });
  return texts.some((text) => MAY_BE_SLOW.test(text)) ? timeLimited(check) : check();
}

function firstFault(schema: JsonObject): Fault | undefined {
  try {
    // `format` is only an annotation, and generators write defaults that do not follow it.
    return createValidator(schema)(schema.default ?? null).find(
      ({ keyword }) => keyword !== 'format',
    );
  } catch {
    // The schema itself is broken, or has a reference that cannot be resolved.
    return undefined;
  }
}
