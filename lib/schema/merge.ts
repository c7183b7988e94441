import { canonicalJson } from '@/lib/json/canonical';
import { mapValues } from '@/lib/json/map-values';
import {
  arrayAt,
  at,
  isNumber,
  isObject,
  jsonEqual,
  objectAt,
  typeOf,
  type Json,
  type JsonObject,
} from '@/lib/json/value';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
/** If both schemas have one of these keywords, the inner value is kept under `allOf`. */
const UNMERGEABLE = ['pattern', 'format', 'multipleOf', 'not'];

/**
 * The intersection of two schemas, or undefined if no value could satisfy both. Each schema has at
 * most one `type`. For keywords that cannot be combined, such as `description`, `outer` wins.
 */
export function mergeKeywords(outer: JsonObject, inner: JsonObject): JsonObject | undefined {
  const merged = { ...inner, ...outer };
  const both = (key: string): boolean => outer[key] !== undefined && inner[key] !== undefined;

  if (both('type') && outer.type !== inner.type) {
    if (![outer.type, inner.type].every((type) => type === 'number' || type === 'integer'))
      return undefined;
    merged.type = 'integer';
  }
  if (Array.isArray(merged.enum)) {
    const listed = both('enum') ? arrayAt(inner, 'enum') : undefined;
    const allowed = listed && new Set(listed.map(canonicalJson));
    merged.enum = merged.enum.filter(
      (value) => hasType(value, merged.type) && (allowed?.has(canonicalJson(value)) ?? true),
    );
    if (merged.enum.length === 0) return undefined;
  }
  if (both('required'))
    merged.required = [
      ...(arrayAt(inner, 'required') ?? []),
      ...(arrayAt(outer, 'required') ?? []),
    ];
  if (both('properties'))
    merged.properties = mergeProperties(
      objectAt(outer, 'properties') ?? {},
      objectAt(inner, 'properties') ?? {},
    );
  const conflicting = UNMERGEABLE.filter((key) => both(key) && !jsonEqual(outer[key], inner[key]));
  if (conflicting.length > 0)
    merged.allOf = [
      ...(arrayAt(merged, 'allOf') ?? []),
      ...conflicting.map((key) => ({ [key]: inner[key] ?? null })),
    ];
  if (isObject(outer.items) && isObject(inner.items))
    merged.items = { allOf: [outer.items, inner.items] };

  for (const key of [...LOWER_BOUNDS, ...UPPER_BOUNDS]) {
    const [ours, theirs] = [outer[key], inner[key]];
    if (!isNumber(ours) || !isNumber(theirs)) continue;
    merged[key] = Number(ours) > Number(theirs) === LOWER_BOUNDS.includes(key) ? ours : theirs;
  }
  return merged;
}

function mergeProperties(outer: JsonObject, inner: JsonObject): JsonObject {
  return mapValues({ ...outer, ...inner }, (schema, key) => {
    const earlier = at(outer, key);
    return earlier === undefined || earlier === schema ? schema : { allOf: [earlier, schema] };
  });
}

function hasType(value: Json, type: Json | undefined): boolean {
  if (type === 'integer') return isNumber(value) && Number.isInteger(Number(value));
  return type === undefined || typeOf(value) === type;
}
