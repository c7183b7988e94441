import { isObject, type Json, type JsonObject, type JsonPath } from '@/lib/json/value';
import { resolveReference } from './references';

/** The keywords that hold one schema, a list of them, and a map of them. */
export const APPLICATORS = {
  one: 'items additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties propertyNames not if then else contentSchema'.split(
    ' ',
  ),
  list: ['allOf', 'anyOf', 'oneOf', 'prefixItems'],
  map: [
    'properties',
    'patternProperties',
    'dependentSchemas',
    'dependencies',
    '$defs',
    'definitions',
  ],
};

/** The keywords that hold plain data, whose keys must not be read as keywords. */
export const DATA_KEYWORDS = ['default', 'const', 'enum', 'examples'];

const HOLDERS = new Set([...APPLICATORS.one, ...APPLICATORS.list, ...APPLICATORS.map]);

export interface Subschema {
  schema: JsonObject;
  path: JsonPath;
  /** The keyword that contains this subschema. Undefined for the root. */
  holder: string | undefined;
}

/** A schema and every schema inside it, as written: references are not followed. */
export function subschemasOf(root: Json | undefined, base: JsonPath): Subschema[] {
  const found: Subschema[] = [];
  const visit = (schema: Json | undefined, path: JsonPath, holder?: string): void => {
    if (!isObject(schema)) return;
    found.push({ schema, path, holder });
    for (const [keyword, held] of Object.entries(schema)) {
      if (!HOLDERS.has(keyword)) continue;
      if (Array.isArray(held) || (isObject(held) && APPLICATORS.map.includes(keyword))) {
        for (const [key, part] of Object.entries(held))
          visit(part, [...path, keyword, key], keyword);
      } else {
        visit(held, [...path, keyword], keyword);
      }
    }
  };
  visit(root, base);
  return found;
}

/** The references in a schema's subschemas that do not resolve within that schema. */
export function unresolvedReferences(parts: Subschema[]): { reference: string; path: JsonPath }[] {
  // A part with an `$id` is the root for the references inside it.
  const roots = parts.filter(({ schema }, index) => index === 0 || '$id' in schema);
  const isResolved = new Map<string, boolean>();
  return parts.flatMap(({ schema, path }) =>
    ['$ref', '$dynamicRef'].flatMap((keyword) => {
      const reference = schema[keyword];
      if (typeof reference !== 'string') return [];
      if (!isResolved.has(reference))
        isResolved.set(
          reference,
          roots.some((root) => isSchema(resolveReference(root.schema, reference))),
        );
      return isResolved.get(reference) ? [] : { reference, path: [...path, keyword] };
    }),
  );
}

export function isSchema(value: Json | undefined): boolean {
  return isObject(value) || typeof value === 'boolean';
}
