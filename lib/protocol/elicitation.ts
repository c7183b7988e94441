import { at, objectAt, type Json, type JsonObject } from '@/lib/json/value';

/** An elicitation form's initial values: the schema's defaults, as the specification asks. */
export function prefilledContent(params: Json | undefined): JsonObject {
  const properties = Object.entries(objectAt(params, 'requestedSchema', 'properties') ?? {});
  return Object.fromEntries(
    properties.flatMap(([key, schema]) => {
      const value = at(schema, 'default') ?? null;
      return value === null ? [] : [[key, value]];
    }),
  );
}
