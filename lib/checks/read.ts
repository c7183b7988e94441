import type * as z from 'zod';
import { InputError } from '@/lib/errors';
import { JsoncDocument } from '@/lib/json/jsonc';
import {
  arrayAt,
  at,
  numberAt,
  objectAt,
  withPlainNumbers,
  type Json,
  type JsonPath,
} from '@/lib/json/value';
import { withArticle } from '@/lib/schema/fault';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import {
  CHECKS_VERSION,
  checkSchema,
  checksFileSchema,
  expectationSchema,
  type Check,
  type PlacedCheck,
} from './check';

const MAX_LISTED_FAULTS = 10;
const RESULT_KEYS = ['isError', 'content', 'contents', 'structuredContent', 'messages'];

type Fault = [path: JsonPath, message: string];

/** Parses a checks file. If any check is invalid, throws an error with the faults' locations. */
export function readChecks(text: string, fileName: string): PlacedCheck[] {
  const document = new JsoncDocument(text, fileName);
  const { value } = document;
  if (value === undefined) return [];
  const version = numberAt(value, 'version') ?? 0;
  if (version > CHECKS_VERSION) {
    throw new InputError(
      `${document.placeOf(['version'])}: This is a version ${version} checks file, and this release reads up to version ${CHECKS_VERSION}. Upgrade mcp-inspect.`,
    );
  }
  const checks = arrayAt(value, 'checks') ?? [];
  throwIfFaults(document, [
    ...shapeFaults(checksFileSchema, value),
    ...checks.flatMap((check, index) => contradictions(check, ['checks', index])),
  ]);
  return checks.map((check, index) => ({
    check: asCheck(check),
    line: document.lineOf(['checks', index]),
  }));
}

/** One check, as it is edited in the page. */
export function readCheck(text: string): Check {
  const document = new JsoncDocument(text, 'check');
  const value = document.value ?? null;
  throwIfFaults(document, [...shapeFaults(checkSchema, value), ...contradictions(value, [])]);
  return asCheck(value);
}

/** The parsed value is kept, and not the validator's copy, which has rounded its numbers. */
function asCheck(validated: Json): Check {
  return validated as Json & Check;
}

function throwIfFaults(document: JsoncDocument, faults: Fault[]): void {
  if (faults.length === 0) return;
  const lines = faults
    .slice(0, MAX_LISTED_FAULTS)
    .map(([path, message]) => `${document.placeOf(path)}: ${message}`);
  throw new InputError(lines.join('\n'));
}

function contradictions(check: Json, path: JsonPath): Fault[] {
  const expectsBoth = objectAt(check, 'expect', 'result') && objectAt(check, 'expect', 'error');
  return expectsBoth
    ? [
        [
          [...path, 'expect', 'error'],
          'An answer has a "result" or an "error", never both. Keep one.',
        ],
      ]
    : [];
}

function shapeFaults(schema: z.ZodObject, value: Json): Fault[] {
  const issues = schema.safeParse(withPlainNumbers(value)).error?.issues ?? [];
  // A misspelt key is reported as both unknown and missing. The more useful "unknown" goes first.
  const unknownFirst = issues.toSorted(
    (a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'),
  );
  return unknownFirst.flatMap((issue): Fault[] => {
    const path = issue.path.filter((step) => typeof step !== 'symbol');
    if (issue.code !== 'unrecognized_keys')
      return [[path, describeIssue(issue, path, at(value, ...path))]];
    const holder =
      path.length === 0 ? schema : path.at(-1) === 'expect' ? expectationSchema : checkSchema;
    const known = Object.keys(holder.shape);
    return issue.keys.map((key) => [
      [...path, key],
      `Unknown key ${quoted(key)}.${(holder === expectationSchema && RESULT_KEYS.includes(key) ? ' It belongs inside "result".' : didYouMean(key, known)) || ` The keys here are ${known.join(', ')}.`}`,
    ]);
  });
}

function describeIssue(issue: z.core.$ZodIssue, path: JsonPath, found: Json | undefined): string {
  const key = path.at(-1);
  const subject = typeof key === 'string' ? `"${key}"` : 'This';
  if (issue.code === 'invalid_value')
    return `${subject} must be ${issue.values.map(String).join(' or ')}.`;
  if (found === undefined) return `${subject} is missing here.`;
  if (issue.code === 'invalid_type')
    return `${subject} must be ${withArticle(issue.expected === 'record' ? 'object' : issue.expected)}.`;
  return typeof found === 'string'
    ? `${subject} must not be empty.`
    : `${subject} must be greater than 0.`;
}
