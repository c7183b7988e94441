import { stringifyJson } from '@/lib/json/text';
import { at, isObject, type Json, type JsonObject, type JsonPath } from '@/lib/json/value';

const MAX_PARTS = 200;
const MAX_PART_LENGTH = 2000;
/** These keys are protocol metadata, and differ between the protocol's eras. */
const ENVELOPE_KEYS = ['_meta', 'resultType', 'ttlMs', 'cacheScope'];

const VOLATILE_KEY = /(?:^|[_-])(?:id|uuid|at|time|timestamp)$|[a-z](?:Id|ID|At|Time)$/;

/** A leaf of `{ result }` or `{ error }` that a check can assert. */
export interface Part {
  path: JsonPath;
  value: Json;
  /** Whether the part is selected by default. Ids and timestamps are not. */
  isSuggested: boolean;
}

/** The first `MAX_PARTS` parts, omitting any that is too long for a file that people review. */
export function assertableParts(outcome: JsonObject): Part[] {
  const parts: Part[] = [];
  const isStructured = at(outcome, 'result', 'structuredContent') !== undefined;
  const isError = at(outcome, 'result', 'isError') === true;
  const suggests = ([side, key, ...rest]: JsonPath): boolean => {
    if (side === 'error') return key === 'code';
    if (VOLATILE_KEY.test(String(rest.at(-1)))) return false;
    if (isError) return key === 'isError';
    return isStructured ? key === 'structuredContent' : rest.at(-1) === 'text';
  };
  function collect(value: Json, path: JsonPath): void {
    if (parts.length >= MAX_PARTS || (path.length === 2 && ENVELOPE_KEYS.includes(String(path[1]))))
      return;
    const members = membersOf(value);
    for (const [step, member] of members) collect(member, [...path, step]);
    if (members.length === 0 && path.length > 1 && stringifyJson(value).length <= MAX_PART_LENGTH)
      parts.push({ path, value, isSuggested: suggests(path) });
  }
  collect(outcome, []);
  return parts;
}

/** Only an array of objects is split, since only there can `{}` stand for an omitted item. */
function membersOf(value: Json): [string | number, Json][] {
  if (isObject(value)) return Object.entries(value).sort(([a], [b]) => rankOf(a) - rankOf(b));
  return Array.isArray(value) && value.every(isObject) ? [...value.entries()] : [];
}

function rankOf(key: string): number {
  return key === 'isError' ? 0 : key === 'structuredContent' ? 1 : 2;
}

/** An object with only these parts. A skipped array item becomes `{}`, which matches any object. */
export function subsetOf(parts: Part[]): JsonObject {
  return parts.reduce<JsonObject>(
    (subset, { path, value }) => withPart(subset, path, value) as JsonObject,
    {},
  );
}

function withPart(current: Json | undefined, [step, ...rest]: JsonPath, value: Json): Json {
  if (step === undefined) return value;
  const inner = withPart(at(current, step), rest, value);
  if (typeof step === 'string') return { ...(isObject(current) && current), [step]: inner };
  const items = Array.isArray(current) ? current : [];
  return Array.from({ length: Math.max(items.length, step + 1) }, (_, index) =>
    index === step ? inner : (items[index] ?? {}),
  );
}
