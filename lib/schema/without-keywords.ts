import { mapValues } from '@/lib/json/map-values';
import { isObject, type Json, type JsonObject } from '@/lib/json/value';
import { APPLICATORS, DATA_KEYWORDS } from './subschemas';

type IsDropped = (keyword: string, value: Json) => boolean;

/** Copies a schema without some keywords. Also enters unknown keywords, as a `$ref` may point there. */
export function withoutKeywords(schema: JsonObject, isDropped: IsDropped): JsonObject {
  const copy = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(copy);
    return isObject(value) ? withoutKeywords(value, isDropped) : value;
  };
  const copyUnder = (keyword: string, value: Json): Json => {
    if (DATA_KEYWORDS.includes(keyword)) return value;
    if (!APPLICATORS.map.includes(keyword) || !isObject(value)) return copy(value);
    return mapValues(value, copy);
  };
  return Object.fromEntries(
    Object.entries(schema)
      .filter(([keyword, value]) => !isDropped(keyword, value))
      .map(([keyword, value]) => [keyword, copyUnder(keyword, value)]),
  );
}
