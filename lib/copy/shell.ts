import type { Value } from './snippet';

/** For a POSIX shell. */
export function quotedWord(value: Value): string {
  if (typeof value !== 'string') return `"$${value.variable}"`;
  return `'${value.replaceAll("'", `'\\''`)}'`;
}

/** Left bare where every shell would take it as it is. */
export function shellWord(value: Value): string {
  return typeof value === 'string' && /^[\p{L}\p{N}_./:=-]+$/u.test(value)
    ? value
    : quotedWord(value);
}
