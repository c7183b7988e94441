import { jsonEqual, type JsonObject } from '@/lib/json/value';

/** FastMCP wraps None and an empty list in `result`. */
const NO_DATA = [undefined, { result: null }, { result: [] }];

export function hasStructuredData({ structuredContent }: JsonObject): boolean {
  return !NO_DATA.some((empty) => jsonEqual(structuredContent, empty));
}
