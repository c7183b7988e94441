import { arrayAt, at, objectAt, type Json, type JsonObject } from '@/lib/json/value';

const words = (text: string): string[] => text.split(' ');

/** The keywords that can reject a value, grouped by their content. All others are annotations. */
export const KEYWORDS = {
  schemas: words(
    'allOf anyOf oneOf not if then else items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties propertyNames',
  ),
  schemaMaps: words('properties patternProperties dependentSchemas dependencies'),
  values: words(
    'type nullable enum const required dependentRequired minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern format minItems maxItems uniqueItems minContains maxContains minProperties maxProperties',
  ),
};

export const ASSERTING = new Set(['$ref', ...Object.values(KEYWORDS).flat()]);

export function keysAt(schema: JsonObject, keyword: string): string[] {
  return Object.keys(objectAt(schema, keyword) ?? {});
}

/** Draft-07 writes a tuple as a list of `items`, and what follows it as `additionalItems`. */
export function tupleOf(schema: JsonObject): Json[] {
  return arrayAt(schema, 'items') ?? arrayAt(schema, 'prefixItems') ?? [];
}

export function itemSchema(schema: JsonObject, index: number): Json {
  const rest = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
  return tupleOf(schema)[index] ?? rest ?? true;
}

/** A schema that is certain to apply to a key's value. Patterns may hang, so they are not run. */
export function propertySchema(schema: JsonObject, key: string): Json {
  const others = schema.patternProperties ? true : schema.additionalProperties;
  return at(schema, 'properties', key) ?? others ?? true;
}
