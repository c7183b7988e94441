import type * as z from 'zod';
import { InputError } from '@/lib/errors';
import { JsoncDocument } from '@/lib/json/jsonc';
import {
  arrayAt,
  at,
  isObject,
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
  answerSchema,
  CHECKS_VERSION,
  checkSchema,
  checksFileSchema,
  expectationSchema,
  keptPieceSchema,
  keptSourceSchema,
  type Check,
  type PlacedCheck,
} from './check';

const MAX_LISTED_FAULTS = 10;
const RESULT_KEYS = ['isError', 'content', 'contents', 'structuredContent', 'messages'];
/** By a key of a check, the schema of the objects within its value. */
const NESTED_SCHEMAS: Partial<Record<string, z.ZodObject>> = {
  expect: expectationSchema,
  answers: answerSchema,
  keep: keptSourceSchema,
  use: keptPieceSchema,
};
/** The schema words these issues itself. */
const WORDED_ISSUES = ['invalid_union', 'invalid_format', 'invalid_key', 'custom'];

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
  const checks = arrayAt(value, 'checks');
  // Each check is validated by itself, so that a large file is never held twice.
  const frame = checks && isObject(value) ? { ...value, checks: [] } : value;
  const faults = shapeFaults(checksFileSchema, frame);
  for (const [index, check] of checks?.entries() ?? []) {
    if (faults.length >= MAX_LISTED_FAULTS) break;
    for (const [path, message] of faultsOfCheck(check))
      faults.push([['checks', index, ...path], message]);
  }
  throwIfFaults(document, faults);
  return (checks ?? []).map((check, index) => ({
    check: asCheck(check),
    line: document.lineOf(['checks', index]),
  }));
}

/** One check, as it is edited in the page. */
export function readCheck(text: string): Check {
  const document = new JsoncDocument(text, 'check');
  const value = document.value ?? null;
  throwIfFaults(document, faultsOfCheck(value));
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

function faultsOfCheck(check: Json): Fault[] {
  return [...shapeFaults(checkSchema, check), ...contradictions(check)];
}

function contradictions(check: Json): Fault[] {
  const expectsBoth = objectAt(check, 'expect', 'result') && objectAt(check, 'expect', 'error');
  return expectsBoth
    ? [[['expect', 'error'], 'An answer has a "result" or an "error", never both. Keep one.']]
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
    const holder = NESTED_SCHEMAS[String(path[0])] ?? schema;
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
  if (WORDED_ISSUES.includes(issue.code)) return issue.message;
  if (issue.code === 'invalid_value')
    return `${subject} must be ${issue.values.map(String).join(' or ')}.`;
  if (found === undefined) return `${subject} is missing here.`;
  if (issue.code === 'invalid_type')
    return `${subject} must be ${withArticle(issue.expected === 'record' ? 'object' : issue.expected)}.`;
  return typeof found === 'string'
    ? `${subject} must not be empty.`
    : `${subject} must be greater than 0.`;
}
