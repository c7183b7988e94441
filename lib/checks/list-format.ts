import type * as z from 'zod';
import type { Json, JsonObject, JsonPath } from '@/lib/json/value';

export interface Named {
  name: string;
}

export type ListFault = [path: JsonPath, message: string];

/** A versioned file that people edit, with one list of named items, such as checks or evals. */
export interface ListFormat<Item extends Named> {
  /** The key of the list. The file's flag and its JSON Schema are named after it. */
  key: string;
  /** The word for one item. */
  noun: string;
  nounWithArticle: string;
  version: number;
  fileSchema: z.ZodObject;
  itemSchema: z.ZodObject;
  /** The schema of the object at this path within an item. */
  schemaAt(path: JsonPath): z.ZodObject;
  /** Where a key belongs that is unknown to this schema, as a sentence. */
  placeOfKey(key: string, schema: z.ZodObject): string | undefined;
  /** The faults that the schema cannot express. It is only given an item that fits the schema. */
  contradictions(item: Item): ListFault[];
}

/** An item, with its line number in its file. */
export interface Placed<Item> {
  item: Item;
  line: number;
}

/** Without `was` an item is added, and without `item` one is removed. */
export interface ListEdit<Item> {
  was?: Item;
  item?: Item;
}

/** An item is plain JSON, but its optional keys keep the compiler from inferring that. */
export function asJson(item: Named): Json {
  return item as Named & JsonObject;
}
