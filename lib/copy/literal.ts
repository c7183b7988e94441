import { stringifyJson } from '@/lib/json/text';
import { isObject, type Json } from '@/lib/json/value';

const MAX_ONE_LINE_LENGTH = 60;

/** How a language differs from JSON in writing values. */
export interface Dialect {
  indent: string;
  /** Turns the JSON text of a string, number, boolean or null into the language's own. */
  scalar: (json: string) => string;
  key: (key: string) => string;
}

/** A value as source code that starts at the given depth of indentation. */
export function literal(value: Json, dialect: Dialect, depth: number): string {
  const inner = (part: Json): string => literal(part, dialect, depth + 1);
  if (Array.isArray(value)) return enclose('[', value.map(inner), ']', dialect, depth);
  if (!isObject(value)) return dialect.scalar(stringifyJson(value));
  const entries = Object.entries(value).map(([key, part]) => `${dialect.key(key)}: ${inner(part)}`);
  return enclose('{', entries, '}', dialect, depth);
}

/** On one line if the parts are short, and otherwise with a line for each. */
export function enclose(
  open: string,
  parts: string[],
  close: string,
  { indent }: Dialect,
  depth: number,
): string {
  const line = parts.join(', ');
  if (line.length <= MAX_ONE_LINE_LENGTH && !line.includes('\n')) return open + line + close;
  const lines = parts.map((part) => `${indent.repeat(depth + 1)}${part},\n`);
  return `${open}\n${lines.join('')}${indent.repeat(depth)}${close}`;
}
