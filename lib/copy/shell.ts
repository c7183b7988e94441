import { HIDDEN_RUN } from './hidden-characters';
import type { Value } from './snippet';

/** How to write a command for one kind of shell. */
export interface Shell {
  /** Joins and quotes these parts as one argument. */
  word: (...parts: Value[]) => string;
  /** Whether every version of the shell hands this argument to a program unchanged. */
  passes: (argument: string) => boolean;
  /** The prefix that pipes JSON to stdin, for shells that would change JSON in an argument. */
  pipeFrom?: (json: string) => string;
}

export const POSIX: Shell = {
  word: (...parts) => parts.map(shellWord).join(''),
  passes: () => true,
};

/** For a POSIX shell. */
export function quotedWord(value: Value): string {
  if (typeof value !== 'string') return `"$${value.variable}"`;
  const quoted = `'${value.replaceAll("'", `'\\''`)}'`;
  return quoted.replace(HIDDEN_RUN, (run) => `'"$(printf '${inOctal(run)}')"'`);
}

/** For `printf`, which every shell has. Debian's `sh` does not know `$'…'`. */
function inOctal(text: string): string {
  const bytes = new TextEncoder().encode(text);
  return Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
}

/** Quotes a word only if a shell might change it. */
export function shellWord(value: Value): string {
  return typeof value === 'string' && /^[\p{L}\p{N}_./:=-]{1,10000}$/u.test(value)
    ? value
    : quotedWord(value);
}
