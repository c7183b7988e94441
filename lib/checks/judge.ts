import { localize, msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { stringifyJson } from '@/lib/json/text';
import {
  at,
  isObject,
  jsonEqual,
  numberAt,
  stringAt,
  type Json,
  type JsonObject,
  type JsonPath,
} from '@/lib/json/value';
import { describeRpcError } from '@/lib/protocol/message';
import { readableResult, textsIn } from '@/lib/protocol/result-text';
import { excerpt } from '@/lib/text/plain';
import { formatDuration } from '@/lib/text/units';
import type { Expectation } from './check';

const SHOWN_LENGTH = 1000;
const LEAD_LENGTH = 100;
const MAX_MISMATCHES = 20;
const ANY_RESULT = msg`a result`;
/** JSON never begins as our phrases do. */
const OUR_PHRASE = /^(?!true|false|null)[a-z]/;

/** One way in which an answer is not what a check expects. Its keys are public. */
export interface Mismatch {
  /** A JSON Pointer such as `/result/structuredContent/sum`, or `contains` or `maxMs`. */
  at: string;
  expected: string;
  actual: string;
}

/** A mismatch is kept in English, and translated for display. Values and a server's words stay. */
export function localizedMismatch({ at, expected, actual }: Mismatch): Mismatch {
  const translated = (text: string): string => (OUR_PHRASE.test(text) ? localize(text) : text);
  const isServersError = expected === ANY_RESULT;
  return {
    at,
    expected: translated(expected),
    actual: isServersError ? actual : translated(actual),
  };
}

/** `outcome` is `{ result }` or `{ error }`. With no mismatch, the check has passed. */
export function judge(expectation: Expectation, outcome: JsonObject, ms: number): Mismatch[] {
  const { result = null, error } = outcome;
  if (error !== undefined && !expectation.error)
    return [
      {
        at: '/error',
        expected: ANY_RESULT,
        actual: excerpt(describeRpcError(error), SHOWN_LENGTH),
      },
    ];
  if (error === undefined && expectation.error)
    return [
      { at: '/error', expected: shown(expectation.error), actual: msg`a result: ${shown(result)}` },
    ];
  if (at(result, 'isError') === true && expectation.result?.isError !== true) {
    const actual = `true: ${excerpt(readableResult(result), SHOWN_LENGTH)}`;
    return [{ at: '/result/isError', expected: 'false', actual }];
  }

  // A server may leave isError out when it is false.
  const withDefault = isObject(result) ? { isError: false, ...result } : result;
  const found =
    error === undefined
      ? differences(expectation.result ?? {}, withDefault, ['result'])
      : differences(expectation.error ?? {}, error, ['error']);
  const { contains } = expectation;
  const text = textOfOutcome(outcome);
  const maxMs = numberAt(expectation.maxMs) ?? Infinity;
  return [
    ...found.slice(0, MAX_MISMATCHES),
    ...(contains === undefined || text.includes(contains)
      ? []
      : [{ at: 'contains', expected: shown(contains), actual: shown(text) }]),
    ...(ms <= maxMs
      ? []
      : [{ at: 'maxMs', expected: msg`at most ${maxMs} ms`, actual: formatDuration(ms) }]),
  ];
}

/** The text that `contains` searches. For a result with no content, such as a list, it is the JSON. */
export function textOfOutcome({ result, error }: JsonObject): string {
  if (error !== undefined) return stringAt(error, 'message') ?? '';
  const hasContent = ['content', 'contents', 'messages'].some(
    (key) => at(result, key) !== undefined,
  );
  return hasContent ? textsIn(result).join('\n') : stringifyJson(result ?? null);
}

function differences(expected: Json, actual: Json | undefined, path: JsonPath): Mismatch[] {
  if (isObject(expected) && isObject(actual))
    return Object.entries(expected).flatMap(([key, part]) =>
      differences(part, at(actual, key), [...path, key]),
    );
  // As a subset, [] would match any array, so an expected [] is compared exactly.
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length > 0)
    return expected.flatMap((item, index) => differences(item, actual[index], [...path, index]));
  if (jsonEqual(expected, actual)) return [];
  const [wanted, got] = [
    stringifyJson(expected),
    actual === undefined ? msg`nothing` : stringifyJson(actual),
  ];
  const start = excerptStart(wanted, got);
  const from = (text: string): string =>
    (start > 0 ? '…' : '') + excerpt(text.slice(start), SHOWN_LENGTH);
  return [{ at: toPointer(path), expected: from(wanted), actual: from(got) }];
}

/** The offset from which to show two long texts: shortly before their first difference. */
function excerptStart(a: string, b: string): number {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared < SHOWN_LENGTH - LEAD_LENGTH ? 0 : shared - LEAD_LENGTH;
}

export function shown(value: Json): string {
  return excerpt(stringifyJson(value), SHOWN_LENGTH);
}
