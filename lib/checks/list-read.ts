import type * as z from 'zod';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { JsoncDocument } from '@/lib/json/jsonc';
import {
  arrayAt,
  at,
  isObject,
  numberAt,
  withPlainNumbers,
  type Json,
  type JsonPath,
} from '@/lib/json/value';
import { zodTypePhrase } from '@/lib/schema/fault';
import { joinedByOr } from '@/lib/text/conjunctions';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import type { ListFault, ListFormat, Named, Placed } from './list-format';

const MAX_LISTED_FAULTS = 10;
/** The schema words these issues itself. */
const WORDED_ISSUES = ['invalid_union', 'invalid_format', 'invalid_key', 'custom'];

/** Parses a file. If any item is invalid, throws an error with the faults' locations. */
export function readList<Item extends Named>(
  format: ListFormat<Item>,
  text: string,
  fileName: string,
): Placed<Item>[] {
  const { key, fileSchema } = format;
  const document = new JsoncDocument(text, fileName);
  const { value } = document;
  if (value === undefined) return [];
  const version = numberAt(value, 'version') ?? 0;
  if (version > format.version) {
    throw new InputError(
      msg`${document.placeOf(['version'])}: This is a version ${version} ${key} file, and this release reads up to version ${format.version}. Upgrade mcp-inspect.`,
    );
  }
  const items = arrayAt(value, key);
  // Each item is validated by itself, so that a large file is never held twice.
  const frame = items && isObject(value) ? { ...value, [key]: [] } : value;
  const faults = shapeFaults(fileSchema, frame, (_, unknown) => hintFor(unknown, fileSchema));
  for (const [index, item] of items?.entries() ?? []) {
    if (faults.length >= MAX_LISTED_FAULTS) break;
    for (const [path, message] of faultsOfItem(format, item))
      faults.push([[key, index, ...path], message]);
  }
  throwIfFaults(document, faults);
  // The parsed values are kept, and not the validator's copies, which have rounded their numbers.
  return (items ?? []).map((item, index) => ({
    item: item as Json & Item,
    line: document.lineOf([key, index]),
  }));
}

/** One item, as it is edited in the page. */
export function readItem<Item extends Named>(format: ListFormat<Item>, text: string): Item {
  const document = new JsoncDocument(text, format.noun);
  const value = document.value ?? null;
  throwIfFaults(document, faultsOfItem(format, value));
  return value as Json & Item;
}

function throwIfFaults(document: JsoncDocument, faults: ListFault[]): void {
  if (faults.length === 0) return;
  const lines = faults
    .slice(0, MAX_LISTED_FAULTS)
    .map(([path, message]) => `${document.placeOf(path)}: ${message}`);
  throw new InputError(lines.join('\n'));
}

function faultsOfItem<Item extends Named>(format: ListFormat<Item>, item: Json): ListFault[] {
  const faults = shapeFaults(format.itemSchema, item, (path, key) => {
    const holder = format.schemaAt(path);
    return format.placeOfKey(key, holder) ?? hintFor(key, holder);
  });
  return faults.length > 0 ? faults : format.contradictions(item as Json & Item);
}

function hintFor(key: string, holder: z.ZodObject): string {
  const known = Object.keys(holder.shape);
  return didYouMean(key, known).trim() || msg`The keys here are ${known.join(', ')}.`;
}

function shapeFaults(
  schema: z.ZodObject,
  value: Json,
  adviseOnKey: (path: JsonPath, key: string) => string,
): ListFault[] {
  const issues = schema.safeParse(withPlainNumbers(value)).error?.issues ?? [];
  // A misspelt key is reported as both unknown and missing. The more useful "unknown" goes first.
  const unknownFirst = issues.toSorted(
    (a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'),
  );
  return unknownFirst.flatMap((issue): ListFault[] => {
    const path = issue.path.filter((step) => typeof step !== 'symbol');
    if (issue.code !== 'unrecognized_keys')
      return [[path, describeIssue(issue, path, at(value, ...path))]];
    return issue.keys.map((key) => [
      [...path, key],
      `${msg`Unknown key ${quoted(key)}.`} ${adviseOnKey(path, key)}`,
    ]);
  });
}

function describeIssue(issue: z.core.$ZodIssue, path: JsonPath, found: Json | undefined): string {
  const key = path.at(-1);
  const subject = typeof key === 'string' ? `"${key}"` : msg`This`;
  if (WORDED_ISSUES.includes(issue.code)) return issue.message;
  if (issue.code === 'invalid_value')
    return msg`${subject} must be ${joinedByOr(issue.values.map(String))}.`;
  if (found === undefined) return msg`${subject} is missing here.`;
  if (issue.code === 'invalid_type')
    return msg`${subject} must be ${zodTypePhrase(issue.expected)}.`;
  if (issue.code === 'too_big') return msg`${subject} must be at most ${String(issue.maximum)}.`;
  return typeof found === 'number'
    ? msg`${subject} must be greater than 0.`
    : msg`${subject} must not be empty.`;
}
