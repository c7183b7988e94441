import { mapValues } from '@/lib/json/map-values';
import { stringifyJson } from '@/lib/json/text';
import { isObject, objectAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import { byteLength } from './utf8';

const MAX_BYTES = 5000;
const MAX_DEPTH = 3;
const COMBINATORS = ['anyOf', 'oneOf', 'allOf'];
const DEFINITIONS = ['$defs', 'definitions'];
const SINGLE = ['items', 'additionalProperties'];
const MAPS = ['properties', ...DEFINITIONS];
/** Every other keyword is dropped. */
const KEPT = [
  ...['$ref', 'type', 'description', 'enum', 'items', 'minItems', 'properties', 'required'],
  ...['additionalProperties', ...COMBINATORS, ...DEFINITIONS],
];
/** A schema with no type gets the first type for which it has a keyword. */
const IMPLIED_TYPES = Object.entries({
  object: ['properties', 'required', 'additionalProperties'],
  array: ['items', 'prefixItems'],
  string: ['enum', 'const', 'format'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
});

type Rewrite = (schema: JsonObject, depth: number) => JsonObject;

/** These are applied in turn, for as long as the schema is too large. */
const REDUCTIONS: Rewrite[] = [
  (schema) => withKey(schema, 'description', undefined),
  (schema) => (hasAny(schema, ['$ref']) ? {} : without(schema, DEFINITIONS)),
  (schema, depth) =>
    depth >= MAX_DEPTH && hasAny(schema, [...SINGLE, 'properties', ...COMBINATORS]) ? {} : schema,
  (schema) => (hasAny(schema, COMBINATORS) ? {} : schema),
];

/** A tool's schema as Codex gives it to a model. */
export function codexSchema(original: JsonObject): JsonObject {
  let schema = withoutUnusedDefinitions(rewritten(original, simplified));
  for (const reduce of REDUCTIONS)
    if (byteLength(stringifyJson(schema)) > MAX_BYTES) schema = rewritten(schema, reduce);
  return schema;
}

function simplified(schema: JsonObject): JsonObject {
  const isComposed = hasAny(schema, ['$ref', ...COMBINATORS]);
  const implied = IMPLIED_TYPES.find(([, keywords]) => !isComposed && hasAny(schema, keywords));
  const types = [schema.type ?? implied?.[0] ?? []].flat();
  if (types.length === 0 && !isComposed) return {};
  const whole: Partial<JsonObject> = {
    ...(types.includes('object') && { properties: {} }),
    ...(types.includes('array') && { items: { type: 'string' } }),
    ...schema,
    ...(schema.const !== undefined && { enum: [schema.const] }),
    type: types.length > 1 ? types : types[0],
  };
  return Object.fromEntries(
    KEPT.flatMap((keyword) => (whole[keyword] === undefined ? [] : [[keyword, whole[keyword]]])),
  );
}

/** Rewrites a schema and then each schema in it. Properties come out sorted by name. */
function rewritten(schema: JsonObject, rewrite: Rewrite, depth = 0): JsonObject {
  const inner = (part: Json): Json =>
    rewritten(isObject(part) ? part : { type: 'string' }, rewrite, depth + 1);
  const under = (value: Json, keyword: string): Json => {
    if (keyword === 'additionalProperties' && !isObject(value)) return value;
    if (SINGLE.includes(keyword)) return inner(value);
    if (COMBINATORS.includes(keyword) && Array.isArray(value)) return value.map(inner);
    if (!MAPS.includes(keyword) || !isObject(value)) return value;
    const sorted = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(sorted.map(([name, part]) => [name, inner(part)]));
  };
  return mapValues(rewrite(schema, depth), under);
}

function withoutUnusedDefinitions(schema: JsonObject): JsonObject {
  const used = new Set<Json | undefined>();
  const follow: Rewrite = (part) => {
    const [, table = '', name = ''] = typeof part.$ref === 'string' ? part.$ref.split('/') : [];
    used.add(objectAt(schema, table, name));
    return part;
  };
  rewritten(without(schema, DEFINITIONS), follow);
  // A set's loop also visits what is added meanwhile.
  for (const definition of used) if (isObject(definition)) rewritten(definition, follow);
  return DEFINITIONS.reduce((rest, table) => {
    const kept = Object.entries(objectAt(schema, table) ?? {}).filter(([, part]) => used.has(part));
    return withKey(rest, table, kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }, schema);
}

function hasAny(schema: JsonObject, keywords: string[]): boolean {
  return keywords.some((keyword) => Object.hasOwn(schema, keyword));
}

function without(schema: JsonObject, keywords: string[]): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([key]) => !keywords.includes(key)));
}
