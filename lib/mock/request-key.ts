import { canonicalJson } from '@/lib/json/canonical';
import { stringifyJson } from '@/lib/json/text';
import { objectAt, type Json } from '@/lib/json/value';

/** A lookup key for params that ignores the order of keys, and `_meta`. */
export function paramsKey(params: Json | undefined): string {
  // Clients differ in whether they send null values and empty `arguments`.
  const significant = Object.entries(objectAt(params) ?? {}).filter(
    ([key, value]) =>
      key !== '_meta' && value !== null && !(key === 'arguments' && stringifyJson(value) === '{}'),
  );
  return canonicalJson(Object.fromEntries(significant));
}
