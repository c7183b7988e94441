import { stringifyJson } from '@/lib/json/text';
import { at, jsonEqual, numberAt, type JsonObject } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';

const VALUE_LENGTH = 60;

/** How the set of valid values has changed. `shifted` is both, or cannot be told. */
export type Shift = 'narrowed' | 'widened' | 'shifted';

/** Each side's keywords, with the sign that makes a larger limit the tighter one. */
const BOUNDS: { inclusive: string; exclusive?: string; sign: 1 | -1; none?: number }[] = [
  { inclusive: 'minimum', exclusive: 'exclusiveMinimum', sign: 1 },
  { inclusive: 'maximum', exclusive: 'exclusiveMaximum', sign: -1 },
  ...['Length', 'Items', 'Properties'].flatMap((measure) => [
    { inclusive: `min${measure}`, sign: 1 as const, none: 0 },
    { inclusive: `max${measure}`, sign: -1 as const },
  ]),
];

/** Two different ones of these cannot be ranked. */
const CONDITIONS =
  'pattern format multipleOf uniqueItems contains minContains maxContains not if then else propertyNames dependentRequired dependentSchemas dependencies'.split(
    ' ',
  );

/** How the bounds and conditions of two schemas of one type differ. */
export function compareConstraints(before: JsonObject, after: JsonObject): [Shift, string][] {
  const bounds = BOUNDS.flatMap((bound): [Shift, string][] => {
    const [old, current] = [limitOf(before, bound), limitOf(after, bound)];
    const tightening =
      old.limit === current.limit ? current.strictness - old.strictness : current.limit - old.limit;
    return tightening === 0
      ? []
      : [[tightening > 0 ? 'narrowed' : 'widened', describe(old.text, current.text)]];
  });
  const conditions = CONDITIONS.flatMap((keyword): [Shift, string][] => {
    const [old, current] = [before, after].map((schema) => at(schema, keyword) || undefined);
    if (jsonEqual(old, current)) return [];
    const [was, is] = [old, current].map(
      (value) => value && `${keyword} ${excerpt(stringifyJson(value), VALUE_LENGTH)}`,
    );
    const shift = old === undefined ? 'narrowed' : current === undefined ? 'widened' : 'shifted';
    return [[shift, describe(was || undefined, is || undefined)]];
  });
  return [...bounds, ...conditions];
}

function limitOf(
  schema: JsonObject,
  { inclusive, exclusive, sign, none }: (typeof BOUNDS)[number],
): { limit: number; strictness: number; text?: string } {
  const stated = [inclusive, exclusive].flatMap((keyword, strictness) => {
    const value = keyword === undefined ? undefined : numberAt(schema, keyword);
    // zod bounds every integer by what a double can hold, which rules out nothing that is sent.
    if (value === undefined || value === none || Math.abs(value) === Number.MAX_SAFE_INTEGER)
      return [];
    return { limit: sign * value, strictness, text: `${keyword ?? ''} ${value}` };
  });
  return (
    stated.sort((a, b) => b.limit - a.limit || b.strictness - a.strictness)[0] ?? {
      limit: -Infinity,
      strictness: 0,
    }
  );
}

function describe(was: string | undefined, is: string | undefined): string {
  if (was === undefined) return `now has ${is ?? ''}`;
  return is === undefined ? `no longer has ${was}` : `has ${is} in place of ${was}`;
}
