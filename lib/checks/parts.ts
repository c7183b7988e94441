import { asText } from '@/lib/json/as-text';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { at, isObject, type Json, type JsonObject, type JsonPath } from '@/lib/json/value';

const MAX_PARTS = 200;
const MAX_PART_LENGTH = 20_000;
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

export interface Parts {
  parts: Part[];
  /** Whether the answer has more, which is too much for a file that people review. */
  isIncomplete: boolean;
}

/** The first `MAX_PARTS` parts, omitting any that is too long. */
export function assertableParts(outcome: JsonObject): Parts {
  const parts: Part[] = [];
  let isIncomplete = false;
  const isStructured = at(outcome, 'result', 'structuredContent') !== undefined;
  const isError = at(outcome, 'result', 'isError') === true;
  const suggests = ([side, key, ...rest]: JsonPath): boolean => {
    if (side === 'error') return key === 'code';
    if (VOLATILE_KEY.test(String(rest.at(-1)))) return false;
    if (isError) return key === 'isError';
    return isStructured ? key === 'structuredContent' : rest.at(-1) === 'text';
  };
  function collect(value: Json, path: JsonPath): void {
    if (path.length === 2 && ENVELOPE_KEYS.includes(String(path[1]))) return;
    if (parts.length >= MAX_PARTS) {
      isIncomplete = true;
      return;
    }
    const members = membersOf(value);
    for (const [step, member] of members) collect(member, [...path, step]);
    if (members.length > 0 || path.length <= 1) return;
    if (stringifyJson(value).length > MAX_PART_LENGTH) isIncomplete = true;
    else parts.push({ path, value, isSuggested: suggests(path) });
  }
  collect(outcome, []);
  return { parts, isIncomplete };
}

/** The parts that a later check may want, with those inside a text that holds JSON. */
export function keepableParts(parts: Part[]): Part[] {
  return parts.flatMap((part) => {
    const inner = typeof part.value === 'string' ? tryParseJson(part.value) : undefined;
    if (!isObject(inner) && !Array.isArray(inner)) return part;
    return assertableParts({ result: inner }).parts.map((one) => ({
      ...one,
      path: [...part.path, ...one.path.slice(1)],
    }));
  });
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

/** Such as `structuredContent.id`. */
export function labelOfPart({ path }: Part): string {
  return path.slice(1).join('.');
}

/** Whether a part is this value, or a text that has it as a whole word. */
export function holdsValue(part: Part, value: Json): boolean {
  const text = asText(value);
  if (typeof part.value !== 'string' || text === '') return asText(part.value) === text;
  const pieces = part.value.split(text);
  return pieces
    .slice(1)
    .some((after, index) => !/^\w/.test(after) && !/\w$/.test(pieces[index]?.slice(-1) ?? ''));
}
