import { canonicalJson } from '@/lib/json/canonical';
import { mapValues } from '@/lib/json/map-values';
import { isObject, type Json } from '@/lib/json/value';
import { KEYWORDS } from './keywords';

/** The order of these lists means nothing, and a server that builds one from a set varies it. */
const SET_KEYWORDS = ['required', 'enum', 'type'];
const SCHEMA_MAPS = [...KEYWORDS.schemaMaps, '$defs', 'definitions'];

/** Sorts by UTF-16 code units, which no locale changes. Items with equal texts keep their order. */
export function sortedBy<Item>(items: Item[], textOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, text: textOf(item) }))
    .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
    .map(({ item }) => item);
}

export function sortedKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(sortedKeys);
  if (!isObject(value)) return value;
  const members = Object.entries(mapValues(value, sortedKeys));
  return Object.fromEntries(sortedBy(members, ([key]) => key));
}

/** Sorts the lists of a schema that are sets. Data, such as a default or an example, is left alone. */
export function withSortedSets(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(withSortedSets);
  if (!isObject(schema)) return schema;
  return mapValues(schema, (part, key) => {
    if (SET_KEYWORDS.includes(key) && Array.isArray(part)) return sortedBy(part, canonicalJson);
    if (SCHEMA_MAPS.includes(key) && isObject(part)) return mapValues(part, withSortedSets);
    return KEYWORDS.schemas.includes(key) ? withSortedSets(part) : part;
  });
}
