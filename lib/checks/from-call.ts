import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { stringifyJson } from '@/lib/json/text';
import {
  at,
  objectAt,
  stringAt,
  withKey,
  type Json,
  type JsonObject,
  type JsonPath,
} from '@/lib/json/value';
import { ownParams } from '@/lib/protocol/envelope';
import { itemAskedFor } from '@/lib/protocol/lists';
import { readNumberText } from '@/lib/schema/number-text';
import { excerpt, quoted, startOf } from '@/lib/text/plain';
import { textOfOutcome } from './judge';
import { subsetOf, type Part, type Parts } from './parts';

const NAME_LENGTH = 60;
const SUGGESTED_TEXT_LENGTH = 200;

/** What the user chose for a check, as typed. */
interface Choices {
  name: string;
  parts: Part[];
  contains: string;
  maxMs: string;
  answers?: Json[];
  keep?: { name: string; path: JsonPath };
  /** By the key of an argument, the name of the kept value to send in its place. */
  use?: Record<string, string>;
}

/** Such as `add a=1 b=2`. */
export function suggestCheckName({ method, params }: JsonObject): string {
  const subject = itemAskedFor(stringAt(method) ?? '', params)?.address ?? stringAt(method);
  const args = Object.entries(objectAt(params, 'arguments') ?? {}).flatMap(([key, value]) =>
    typeof value === 'object' ? [] : `${key}=${String(value)}`,
  );
  return excerpt([subject, ...args].join(' ').replace(/\s+/g, ' '), NAME_LENGTH);
}

/** The start of the answer's text, if the parts that are worth checking are too long to be picked. */
export function suggestContains(outcome: JsonObject, { parts, isIncomplete }: Parts): string {
  if (!isIncomplete || parts.some(({ isSuggested }) => isSuggested)) return '';
  const [line = ''] = /\S.*/.exec(textOfOutcome(outcome)) ?? [];
  return startOf(line, SUGGESTED_TEXT_LENGTH);
}

/** Builds a check that the recorded outcome satisfies, whichever parts are picked. */
export function checkFromCall(
  request: JsonObject,
  outcome: JsonObject,
  { name, parts, contains, maxMs, answers = [], keep, use = {} }: Choices,
): JsonObject {
  if (!textOfOutcome(outcome).includes(contains))
    throw new InputError(
      msg`The text of the answer does not contain ${quoted(contains)}, so the check would fail.`,
    );
  const limit = readNumberText(maxMs.replace(/(?<!\s)\s*ms\s*$/i, ''));
  if (limit !== undefined && !(Number(limit) > 0))
    throw new InputError(msg`The time must be a number of milliseconds, such as 500.`);
  if (keep?.name.trim() === '') throw new InputError(msg`Give the kept value a name.`);

  const expect = subsetOf(parts);
  if (outcome.error !== undefined) expect.error ??= {};
  if (at(outcome, 'result', 'isError') === true)
    expect.result = { ...objectAt(expect.result), isError: true };
  if (contains !== '') expect.contains = contains;
  if (limit !== undefined) expect.maxMs = limit;
  // Whether a tool runs as a task is decided again at each call.
  const params = withKey(ownParams(objectAt(request, 'params') ?? {}), 'task', undefined);
  const uses = Object.entries(use).map(([key, kept]): [string, Json] => [
    toPointer(['params', 'arguments', key]),
    // An argument that was a text stays a text, even if the kept value is a number.
    typeof at(params, 'arguments', key) === 'string' ? [{ kept }] : kept,
  ]);
  return {
    name: name.trim(),
    method: request.method ?? '',
    params,
    ...(stringifyJson(expect) !== '{}' && { expect }),
    ...(answers.length > 0 && { answers }),
    ...(keep && { keep: { [keep.name.trim()]: toPointer(keep.path) } }),
    ...(uses.length > 0 && { use: Object.fromEntries(uses) }),
  };
}
