import { msg } from '@/lib/i18n/text';
import { objectAt, stringAt, type JsonPath } from '@/lib/json/value';
import type { Subschema } from './subschemas';

/** An escape, a character class, the start of a special group, or any other character. */
const TOKEN = /\\u\{|\\.|\[(?:\\.|[^\]\\])*\]|\(\?(?:<[=!]?|[:=!])|\{\d+,\d*\}|./gs;
const JAVASCRIPT_ONLY = /^(?:\\[pPkc]|\\u\{|\(\?<|\[\^?\])$/;
const VARIABLE_LENGTH = /^(?:[*+?]|\{(\d+),(?!\1\})\d*\})$/;

/** The regular expressions in `pattern` and `patternProperties`. */
export function patternsIn(parts: Subschema[]): { pattern: string; path: JsonPath }[] {
  return parts.flatMap(({ schema, path }) => {
    const pattern = stringAt(schema, 'pattern');
    return [
      ...(pattern === undefined ? [] : [{ pattern, path: [...path, 'pattern'] }]),
      ...Object.keys(objectAt(schema, 'patternProperties') ?? {}).map((key) => ({
        pattern: key,
        path: [...path, 'patternProperties', key],
      })),
    ];
  });
}

export function isJavaScriptPattern(pattern: string): boolean {
  try {
    new RegExp(pattern, 'u');
    return true;
  } catch {
    return false;
  }
}

/** The part of a valid JavaScript pattern that Python's `re` cannot compile, if it has one. */
export function syntaxUnknownToPython(pattern: string): string | undefined {
  const tokens = pattern.match(TOKEN) ?? [];
  const inClasses = tokens.flatMap((token) =>
    token.startsWith('[') ? (token.match(/\\u\{|\\./gs) ?? []) : [],
  );
  const unknown = [...tokens, ...inClasses].find((token) => JAVASCRIPT_ONLY.test(token));
  if (unknown) return unknown === '(?<' ? msg`a named group` : `"${unknown}"`;
  const isVariable = tokens.some(
    (token, index) => /^\(\?<[=!]/.test(token) && hasVariableLength(tokens.slice(index + 1)),
  );
  return isVariable ? msg`a lookbehind of no fixed length` : undefined;
}

/** `tokens` start inside a group. The alternatives of nested groups are not measured. */
function hasVariableLength(tokens: string[]): boolean {
  const lengths = new Set<number>();
  let [length, depth, isMeasured] = [0, 0, true];
  for (const token of tokens) {
    if (VARIABLE_LENGTH.test(token)) return true;
    if (token.startsWith('(')) [depth, isMeasured] = [depth + 1, false];
    else if (token === ')' && depth-- === 0) break;
    else if (token === '|') {
      lengths.add(length);
      length = 0;
    } else if (/^(?:\{|\\[ux\d])/.test(token)) isMeasured = false;
    else if (!/^(?:[$^]|\\[bB])$/.test(token)) length++;
  }
  return isMeasured && lengths.add(length).size > 1;
}
