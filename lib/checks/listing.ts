import { stringAt, type JsonObject } from '@/lib/json/value';
import { LISTS, type ListKind } from '@/lib/protocol/lists';
import { fitsLiterals } from '@/lib/text/literal-pattern';
import type { Expectation } from './check';

export function expectsFailure({ error, result }: Expectation): boolean {
  return error !== undefined || result?.isError === true;
}

/**
 * Whether a check could pass only because its tool, prompt or resource is gone. A server answers
 * an unknown name with an error, and some servers with an ordinary text such as "Unknown tool".
 */
export function couldPassIfGone(kind: ListKind, expectation: Expectation): boolean {
  if (expectation.unlisted || expectsUnknownName(kind, expectation)) return false;
  if (expectsFailure(expectation)) return true;
  // A successful read proves that a resource exists, even if it is not listed.
  return kind !== 'resources' && !expectation.contains && !expectsContent(expectation.result);
}

function expectsContent(result: JsonObject = {}): boolean {
  return Object.keys(result).some((key) => key !== 'isError');
}

/** A check that expects "Unknown tool" or "Prompt x not found" uses a missing name on purpose. */
function expectsUnknownName(kind: ListKind, { contains, error, result }: Expectation): boolean {
  const { noun } = LISTS[kind];
  const wording = new RegExp(`unknown ${noun}|^(?:MCP error -?\\d+: )?${noun}\\b.*not found`, 'i');
  return [contains, stringAt(error, 'message'), stringAt(result, 'content', 0, 'text')].some(
    (text = '') => wording.test(text),
  );
}

/** Whether a URI has the fixed parts of a URI template, in their order. */
export function fitsTemplate(uri: string, template: string): boolean {
  return fitsLiterals(uri, template.split(/\{[^{}]*\}/));
}
