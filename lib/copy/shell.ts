import type { Value } from './snippet';

/** How to write a command for one kind of shell. */
export interface Shell {
  /** One argument, made of these parts. */
  word: (...parts: Value[]) => string;
  /** Whether every version of the shell hands this argument to a program unchanged. */
  passes: (argument: string) => boolean;
  /** The start of a line that gives JSON to a program's standard input, if it cannot be an argument. */
  pipeFrom?: (json: string) => string;
}

export const POSIX: Shell = {
  word: (...parts) => parts.map(shellWord).join(''),
  passes: () => true,
};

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
