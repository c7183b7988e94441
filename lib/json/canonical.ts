import { isNumber, isObject, type Json } from './value';

/** Serializes equal values to the same text, whatever the order of their keys. */
export function canonicalJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  // Python writes 1.0 where JavaScript writes 1.
  if (isNumber(value)) return /^-?\d+$/.test(String(value)) ? String(value) : String(Number(value));
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`,
  );
  return `{${members.sort().join()}}`;
}
