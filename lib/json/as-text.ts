import { stringifyJson } from './text';
import type { Json } from './value';

/** A string as it is, and any other value as JSON. */
export function asText(value: Json): string {
  return typeof value === 'string' ? value : stringifyJson(value);
}
