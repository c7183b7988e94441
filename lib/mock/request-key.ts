import { stringifyJson } from '@/lib/json/text';
import { isNumber, isObject, objectAt, type Json } from '@/lib/json/value';

/** The same text for params that mean the same: in any order of keys, and with any `_meta`. */
export function paramsKey(params: Json | undefined): string {
  // Clients differ in whether they send what is empty.
  const said = Object.entries(objectAt(params) ?? {}).filter(
    ([key, value]) =>
      key !== '_meta' && value !== null && !(key === 'arguments' && stringifyJson(value) === '{}'),
  );
  return canonical(Object.fromEntries(said));
}

function canonical(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  // Python writes 1.0 where JavaScript writes 1.
  if (isNumber(value)) return /^-?\d+$/.test(String(value)) ? String(value) : String(Number(value));
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`,
  );
  return `{${members.sort().join()}}`;
}
