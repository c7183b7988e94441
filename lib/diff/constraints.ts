import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import {
  arrayAt,
  at,
  isObject,
  jsonEqual,
  numberAt,
  objectAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { resolveReference } from '@/lib/schema/references';
import { excerpt } from '@/lib/text/plain';

const VALUE_LENGTH = 60;
const MAX_INLINED = 100;
/** The values for which a keyword has no effect. zod writes this `propertyNames` for every map. */
const NO_OP_VALUES: Partial<JsonObject> = {
  uniqueItems: false,
  unevaluatedProperties: true,
  unevaluatedItems: true,
  propertyNames: { type: 'string' },
};

/** How the set of valid values has changed. `shifted` means in both directions, or unknown. */
export type Shift = 'narrowed' | 'widened' | 'shifted';

/** Lower and upper bounds. After multiplying by `sign`, a larger limit is always the tighter one. */
const BOUNDS: { inclusive: string; exclusive?: string; sign: 1 | -1; none?: number }[] = [
  { inclusive: 'minimum', exclusive: 'exclusiveMinimum', sign: 1 },
  { inclusive: 'maximum', exclusive: 'exclusiveMaximum', sign: -1 },
  ...['Length', 'Items', 'Properties'].flatMap((measure) => [
    { inclusive: `min${measure}`, sign: 1 as const, none: 0 },
    { inclusive: `max${measure}`, sign: -1 as const },
  ]),
];

const CONDITIONS =
  'pattern format multipleOf uniqueItems contains minContains maxContains not if then else propertyNames dependentRequired dependentSchemas dependencies unevaluatedProperties unevaluatedItems allOf anyOf'.split(
    ' ',
  );

/** One subschema's keywords, and the root schema against which its references resolve. */
export interface Rooted {
  keywords: JsonObject;
  root: Json;
}

/** How the bounds and conditions of two schemas of one type differ. */
export function compareConstraints(before: Rooted, after: Rooted): [Shift, string][] {
  const bounds = BOUNDS.flatMap((bound): [Shift, string][] => {
    const [old, current] = [limitOf(before.keywords, bound), limitOf(after.keywords, bound)];
    const tightening =
      old.limit === current.limit ? current.strictness - old.strictness : current.limit - old.limit;
    return tightening === 0
      ? []
      : [[tightening > 0 ? 'narrowed' : 'widened', describe(old.text, current.text)]];
  });
  const conditions = [...CONDITIONS, 'patternProperties'].flatMap((keyword): [Shift, string][] => {
    const [old, current] = [before, after].map((side) => conditionOf(side, keyword));
    const widens = implies(keyword, old, current);
    const narrows = implies(keyword, current, old);
    if (widens && narrows) return [];
    const [was, is] = [old, current].map((value) =>
      value === undefined ? value : `${keyword} ${excerpt(stringifyJson(value), VALUE_LENGTH)}`,
    );
    const shift = narrows ? 'narrowed' : widens ? 'widened' : 'shifted';
    return [[shift, describe(was, is)]];
  });
  return [...bounds, ...conditions];
}

/** Whether satisfying `one` provably satisfies `other`. False if the two cannot be compared. */
function implies(keyword: string, one: Json | undefined, other: Json | undefined): boolean {
  if (other === undefined || jsonEqual(one, other)) return true;
  if (keyword === 'multipleOf')
    return Number.isInteger((numberAt(one) ?? NaN) / (numberAt(other) ?? NaN));
  if (keyword !== 'propertyNames') return false;
  const allowed = new Set(listedIn(other));
  return listedIn(one)?.every((key) => allowed.has(key)) === true;
}

/** The keys in a `propertyNames` schema's `enum`, if the schema has no other constraint. */
function listedIn(names: Json | undefined): Json[] | undefined {
  const keywords = Object.keys(objectAt(names) ?? {})
    .filter((key) => key !== 'type')
    .join();
  if (keywords === '$ref') return listedIn(at(names, '$ref'));
  return keywords === 'enum' ? arrayAt(names, 'enum') : undefined;
}

/** Whether a scalar provably satisfies a schema's bounds. Patterns may hang, so they are not run. */
export function keepsBounds(keywords: JsonObject, value: Json): boolean {
  if (CONDITIONS.some((keyword) => keyword in keywords)) return false;
  const isText = typeof value === 'string';
  const measure = isText ? Array.from(value).length : (numberAt(value) ?? NaN);
  return BOUNDS.filter(({ inclusive }) => inclusive.endsWith(isText ? 'Length' : 'imum')).every(
    (bound) => {
      const { limit, strictness } = limitOf(keywords, bound);
      return (
        limit === -Infinity ||
        (strictness ? bound.sign * measure > limit : bound.sign * measure >= limit)
      );
    },
  );
}

/** Whether `parts` together bound a measure, such as `Length`, at least as tightly as `schema` does. */
export function boundsWithin(parts: JsonObject[], schema: JsonObject, measure: string): boolean {
  return BOUNDS.filter(({ inclusive }) => inclusive.endsWith(measure)).every((bound) => {
    const outer = limitOf(schema, bound);
    return (
      outer.limit === -Infinity ||
      parts
        .map((part) => limitOf(part, bound))
        .some(({ limit, strictness }) =>
          limit === outer.limit ? strictness >= outer.strictness : limit > outer.limit,
        )
    );
  });
}

/** A keyword's value in comparable form. Undefined if the keyword is absent or has no effect. */
function conditionOf({ keywords, root }: Rooted, keyword: string): Json | undefined {
  const value = at(keywords, keyword);
  if (keyword === 'patternProperties')
    return isObject(value) ? Object.keys(value).sort() : undefined;
  const isNoOp = jsonEqual(value, NO_OP_VALUES[keyword]);
  return value === undefined || isNoOp ? undefined : inlined(value, root, { steps: MAX_INLINED });
}

/** Inlines references, and drops titles and descriptions. */
function inlined(value: Json, root: Json, budget: { steps: number }): Json {
  if (Array.isArray(value)) return value.map((item) => inlined(item, root, budget));
  if (!isObject(value)) return value;
  const target =
    typeof value.$ref === 'string' && budget.steps-- > 0
      ? resolveReference(root, value.$ref)
      : undefined;
  const kept = Object.entries(target === undefined ? value : { ...value, $ref: target }).filter(
    ([key, part]) => !(['title', 'description'].includes(key) && typeof part === 'string'),
  );
  return Object.fromEntries(kept.map(([key, part]) => [key, inlined(part, root, budget)]));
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
    if (strictness && schema.type === 'integer')
      return {
        limit: Math.floor(sign * value) + 1,
        strictness: 0,
        text: `${keyword ?? ''} ${value}`,
      };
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
  if (was === undefined) return msg`now has ${is ?? ''}`;
  return is === undefined ? msg`no longer has ${was}` : msg`has ${is} in place of ${was}`;
}
