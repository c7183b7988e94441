import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import { at, objectAt, stringAt, withKey, type JsonObject } from '@/lib/json/value';
import { ownParams } from '@/lib/protocol/envelope';
import { itemAskedFor } from '@/lib/protocol/lists';
import { readNumberText } from '@/lib/schema/number-text';
import { excerpt, quoted } from '@/lib/text/plain';
import { textOfOutcome } from './judge';
import { subsetOf, type Part } from './parts';

const NAME_LENGTH = 60;

/** What the user chose for a check, as typed. */
interface Choices {
  name: string;
  parts: Part[];
  contains: string;
  maxMs: string;
}

/** Such as `add a=1 b=2`. */
export function suggestCheckName({ method, params }: JsonObject): string {
  const subject = itemAskedFor(stringAt(method) ?? '', params)?.address ?? stringAt(method);
  const args = Object.entries(objectAt(params, 'arguments') ?? {}).flatMap(([key, value]) =>
    typeof value === 'object' ? [] : `${key}=${String(value)}`,
  );
  return excerpt([subject, ...args].join(' ').replace(/\s+/g, ' '), NAME_LENGTH);
}

/** Builds a check that the recorded outcome satisfies, whichever parts are picked. */
export function checkFromCall(
  request: JsonObject,
  outcome: JsonObject,
  { name, parts, contains, maxMs }: Choices,
): JsonObject {
  if (!textOfOutcome(outcome).includes(contains))
    throw new InputError(
      `The text of the answer does not contain ${quoted(contains)}, so the check would fail.`,
    );
  const limit = readNumberText(maxMs.replace(/\s*ms\s*$/i, ''));
  if (limit !== undefined && !(Number(limit) > 0))
    throw new InputError('The time must be a number of milliseconds, such as 500.');

  const expect = subsetOf(parts);
  if (outcome.error !== undefined) expect.error ??= {};
  if (at(outcome, 'result', 'isError') === true)
    expect.result = { ...objectAt(expect.result), isError: true };
  if (contains !== '') expect.contains = contains;
  if (limit !== undefined) expect.maxMs = limit;
  // Whether a tool runs as a task is decided again at each call.
  const params = withKey(ownParams(objectAt(request, 'params') ?? {}), 'task', undefined);
  return {
    name: name.trim(),
    method: request.method ?? '',
    params,
    ...(stringifyJson(expect) !== '{}' && { expect }),
  };
}
