import { endOfString } from './text';
import type { JsonPath } from './value';

/** A key, a string or a number in a JSON text. */
export interface Scalar {
  kind: 'key' | 'string' | 'number';
  /** A string's value, or a number's digits. */
  text: string;
  /** It changes as the walk goes on. A key has the path of its value. */
  path: JsonPath;
  /** The string value just before this one, in the same array or object. */
  previous: string | undefined;
}

/**
 * Replaces scalars of a valid JSON text by the values that `rewrite` returns. Everything else keeps
 * its spelling, including the order of keys, repeated keys and the digits of numbers.
 */
export function rewriteJson(json: string, rewrite: (scalar: Scalar) => string | number): string {
  const token = /["[\]{},]|-?\d[\d.eE+-]*/g;
  const path: (string | number)[] = [];
  let [written, copied, expectsKey] = ['', 0, false];
  let previous: string | undefined;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const [found] = match;
    if (found === ',') {
      const step = path.at(-1);
      if (typeof step === 'number') path[path.length - 1] = step + 1;
      else expectsKey = true;
    } else if ('[]{}'.includes(found)) {
      if (found === '[' || found === '{') path.push(found === '[' ? 0 : '');
      else path.pop();
      [expectsKey, previous] = [found === '{', undefined];
    } else {
      if (found === '"') token.lastIndex = endOfString(json, token.lastIndex);
      const kind = expectsKey ? 'key' : found === '"' ? 'string' : 'number';
      const text = found === '"' ? stringValue(json.slice(match.index, token.lastIndex)) : found;
      if (kind === 'key') path[path.length - 1] = text;
      const replacement = rewrite({ kind, text, path, previous });
      if (kind === 'string') previous = text;
      expectsKey = false;
      if (replacement === text) continue;
      written += json.slice(copied, match.index) + JSON.stringify(replacement);
      copied = token.lastIndex;
    }
  }
  return written + json.slice(copied);
}

/** Whether a text is a valid JSON object or array, however deep. */
export function isJsonContainer(text: string): boolean {
  if (!/^\s*(?:\{\s*"|\[\s*["[{])/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function stringValue(literal: string): string {
  return literal.includes('\\') ? (JSON.parse(literal) as string) : literal.slice(1, -1);
}
