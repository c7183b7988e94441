import { msg } from '@/lib/i18n/text';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import { jsonWithoutCiCommands } from '@/lib/text/ci-commands';
import { ExactNumber, JSON_NUMBER, numberMask, unmaskNumbers } from './exact-number';
import type { Json } from './value';

const MAYBE_INEXACT = /(?:^|[:,[])\s*(?:-0|-?\d{16}|-?\d+[.eE])/;

export class JsonDepthError extends Error {
  constructor() {
    super(msg`The JSON is nested deeper than the limit of ${MAX_JSON_DEPTH} levels`);
  }
}

/**
 * `JSON.parse` that keeps every number's digits. The native parser does the work, because parsers
 * written in JavaScript build strings a character at a time, which a 50 MB result does not survive.
 */
export function parseJson(text: string): Json {
  // Most messages are too short to be too deep, and have only small whole numbers.
  const isPlain = text.length <= 2 * MAX_JSON_DEPTH && !MAYBE_INEXACT.test(text);
  const inexact = isPlain ? [] : findInexactNumbers(text);
  const value = JSON.parse(text) as Json;
  if (inexact.length === 0) return value;

  const mask = numberMask();
  let masked = '';
  let copied = 0;
  for (const [start, end] of inexact) {
    masked += `${text.slice(copied, start)}"${mask}${text.slice(start, end)}"`;
    copied = end;
  }
  return JSON.parse(masked + text.slice(copied), (_key, item: Json) =>
    typeof item === 'string' && item.startsWith(mask)
      ? new ExactNumber(item.slice(mask.length))
      : item,
  ) as Json;
}

export function tryParseJson(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** The error that `parseJson` would throw, if any. */
export function syntaxErrorIn(text: string): unknown {
  try {
    parseJson(text);
    return undefined;
  } catch (error) {
    return error;
  }
}

export function stringifyJson(value: Json, indent?: number): string {
  return unmaskNumbers(JSON.stringify(value, undefined, indent));
}

/** Escapes DEL, the C1 controls and direction controls for a terminal. `JSON.stringify` does not. */
export function terminalSafeJson(text: string): string {
  return jsonWithoutCiCommands(text).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Spans of the numbers that would not survive as doubles. Also enforces the depth limit. */
function findInexactNumbers(text: string): [start: number, end: number][] {
  const spans: [number, number][] = [];
  const token = /["[\]{}]|-?\d[\d.eE+-]*/g;
  let depth = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match;
    if (found === '"') {
      token.lastIndex = endOfString(text, token.lastIndex);
    } else if (found === '[' || found === '{') {
      if (++depth > MAX_JSON_DEPTH) throw new JsonDepthError();
    } else if (found === ']' || found === '}') {
      depth--;
    } else if (String(Number(found)) !== found && JSON_NUMBER.test(found)) {
      spans.push([match.index, token.lastIndex]);
    }
  }
  return spans;
}

/** The index after the quote that closes the string whose content starts at `from`. */
export function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
