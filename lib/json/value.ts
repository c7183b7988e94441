import { ExactNumber } from './exact-number';

export type Json = null | boolean | number | ExactNumber | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export type JsonPath = readonly (string | number)[];

export type JsonType = 'null' | 'boolean' | 'number' | 'string' | 'array' | 'object';

export function isNumber(value: Json | undefined): value is number | ExactNumber {
  return typeof value === 'number' || value instanceof ExactNumber;
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isNumber(value);
}

export function typeOf(value: Json): JsonType {
  if (value === null) return 'null';
  if (isNumber(value)) return 'number';
  if (Array.isArray(value)) return 'array';
  if (typeof value === 'string') return 'string';
  return typeof value === 'boolean' ? 'boolean' : 'object';
}

/** The value at a path, if any. Inherited keys such as `constructor` do not count. */
export function at(value: Json | undefined, ...path: JsonPath): Json | undefined {
  return follow(value, path);
}

function follow(value: Json | undefined, path: JsonPath): Json | undefined {
  let current = value;
  for (const step of path) {
    if (Array.isArray(current)) current = current[Number(step)];
    else if (isObject(current) && Object.hasOwn(current, step)) current = current[step];
    else return undefined;
  }
  return current;
}

export function stringAt(value: Json | undefined, ...path: JsonPath): string | undefined {
  const found = follow(value, path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: Json | undefined, ...path: JsonPath): number | undefined {
  const found = follow(value, path);
  return isNumber(found) ? Number(found) : undefined;
}

export function arrayAt(value: Json | undefined, ...path: JsonPath): Json[] | undefined {
  const found = follow(value, path);
  return Array.isArray(found) ? found : undefined;
}

export function objectAt(value: Json | undefined, ...path: JsonPath): JsonObject | undefined {
  const found = follow(value, path);
  return isObject(found) ? found : undefined;
}

/** Whether arrays and objects nest more than `levels` deep. Never recurses further than that. */
export function isDeeperThan(value: Json | undefined, levels: number): boolean {
  if (!Array.isArray(value) && !isObject(value)) return false;
  return levels === 0 || Object.values(value).some((part) => isDeeperThan(part, levels - 1));
}

/** A copy with one key set, or removed if the value is undefined. Keys keep their order. */
export function withKey(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  if (value !== undefined) return { ...object, [key]: value };
  return Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));
}

/** Equality as JSON Schema defines it: key order is ignored, and `1.0` equals `1`. */
export function jsonEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isNumber(a) && isNumber(b)) {
    const bothIntegers = [a, b].every((number) => /^-?\d+$/.test(String(number)));
    return bothIntegers ? BigInt(String(a)) === BigInt(String(b)) : Number(a) === Number(b);
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => jsonEqual(item, b[index]));
  }
  if (isObject(a) && isObject(b)) {
    const keys = Object.keys(a);
    return (
      keys.length === Object.keys(b).length && keys.every((key) => jsonEqual(a[key], at(b, key)))
    );
  }
  return false;
}

/** The value as `JSON.parse` would have read it. Parts with no exact number are shared, not copied. */
export function withPlainNumbers(value: Json): Json {
  if (value instanceof ExactNumber) return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const plain = value.map(withPlainNumbers);
    return plain.every((part, index) => part === value[index]) ? value : plain;
  }
  let copy: JsonObject | undefined;
  for (const key in value) {
    const part = value[key] ?? null;
    const plain = withPlainNumbers(part);
    // The copy has each key as its own, so that even `__proto__` is only assigned.
    if (plain !== part) (copy ??= { ...value })[key] = plain;
  }
  return copy ?? value;
}
