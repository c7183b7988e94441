import { msg } from '@/lib/i18n/text';
import type { Launch } from '@/proxy/process/spawn-server';

/** A server that exited before it answered. */
export interface FailedStart {
  launch: Launch;
  /** Its last output, from the last Python traceback on if there is one. */
  output: string;
}

/** One known cause of such an exit. */
export interface ExitHint {
  pattern: RegExp;
  /**
   * Gets the pattern's groups. Returns the cause and its fix, or undefined if the evidence does not
   * confirm the match. Put any command last, so that it is easy to copy.
   */
  explain: (
    groups: string[],
    failed: FailedStart,
  ) => string | undefined | Promise<string | undefined>;
}

/** A command for the user to type. Double quotes mean the same in sh, cmd and PowerShell. */
export function commandLine(...words: string[]): string {
  return words
    .map((word) => (/^[\p{L}\p{N}_.@/\\:=-]+$/u.test(word) ? word : `"${word}"`))
    .join(' ');
}

export function howToSet(name: string, value: string): string {
  return msg`Set it under Environment, in a host's "env", or with: ${commandLine('-e', `${name}=${value}`)}`;
}
