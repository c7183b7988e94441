import { msg } from '@/lib/i18n/text';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import { jsonWithoutCiCommands } from '@/lib/text/ci-commands';
import { unicodeEscape } from '@/lib/text/escapes';
import { BACKSLASH, closes, continuesNumber, isDigit, MINUS, opens, QUOTE } from './characters';
import { ExactNumber, JSON_NUMBER, numberMask, unmaskNumbers } from './exact-number';
import { isObject, type Json } from './value';

const MAYBE_INEXACT = /(?:^|[:,[])\s*(?:-0|-?\d{16}|-?\d+[.eE])/;
const COLON_NEXT = /\s*:/y;
/** A double holds every whole number of this many digits. */
const SAFE_DIGITS = 15;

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
  if (inexact.length === 0) return JSON.parse(text) as Json;

  const mask = numberMask();
  let masked = '';
  let copied = 0;
  for (const [start, end] of inexact) {
    masked += `${text.slice(copied, start)}"${mask}${text.slice(start, end)}"`;
    copied = end;
  }
  try {
    return withExactNumbers(JSON.parse(masked + text.slice(copied)) as Json, mask);
  } catch (error) {
    // This throws too, and its error quotes the text as it was given.
    JSON.parse(text);
    throw error;
  }
}

/** Changes the value in place. A reviver would take several times as long as the parse itself. */
function withExactNumbers(value: Json, mask: string): Json {
  if (typeof value === 'string')
    return value.startsWith(mask) ? new ExactNumber(value.slice(mask.length)) : value;
  if (Array.isArray(value))
    for (let index = 0; index < value.length; index++)
      value[index] = withExactNumbers(value[index] ?? null, mask);
  else if (isObject(value))
    for (const key in value) value[key] = withExactNumbers(value[key] ?? null, mask);
  return value;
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
    unicodeEscape,
  );
}

/** Spans of the numbers that would not survive as doubles. Also enforces the depth limit. */
function findInexactNumbers(text: string): [start: number, end: number][] {
  const spans: [number, number][] = [];
  let depth = 0;
  for (let next = 0; next < text.length;) {
    const start = next++;
    const code = text.charCodeAt(start);
    if (code === QUOTE) {
      next = endOfString(text, next);
    } else if (opens(code)) {
      if (++depth > MAX_JSON_DEPTH) throw new JsonDepthError();
    } else if (closes(code)) {
      depth--;
    } else if (code === MINUS || isDigit(code)) {
      while (isDigit(text.charCodeAt(next))) next++;
      const endOfDigits = next;
      while (continuesNumber(text.charCodeAt(next))) next++;
      const isSmallCount = code !== MINUS && next === endOfDigits && next - start <= SAFE_DIGITS;
      if (!isSmallCount && isInexact(text, start, next)) spans.push([start, next]);
    }
  }
  return spans;
}

function isInexact(text: string, start: number, end: number): boolean {
  const number = text.slice(start, end);
  if (String(Number(number)) === number || !JSON_NUMBER.test(number)) return false;
  // A number is no valid key, but its mask would be.
  COLON_NEXT.lastIndex = end;
  return !COLON_NEXT.test(text);
}

/** The index after the quote that closes the string whose content starts at `from`. */
export function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(quote - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
