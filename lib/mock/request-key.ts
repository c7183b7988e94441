import { canonicalJson } from '@/lib/json/canonical';
import { stringifyJson } from '@/lib/json/text';
import { objectAt, type Json } from '@/lib/json/value';

/** The same text for params that mean the same: in any order of keys, and with any `_meta`. */
export function paramsKey(params: Json | undefined): string {
  // Clients differ in whether they send what is empty.
  const said = Object.entries(objectAt(params) ?? {}).filter(
    ([key, value]) =>
      key !== '_meta' && value !== null && !(key === 'arguments' && stringifyJson(value) === '{}'),
  );
  return canonicalJson(Object.fromEntries(said));
}
