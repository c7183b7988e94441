import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { splitCommandLine } from '@/lib/target/command-line';
import { serverFileIn } from '@/lib/target/target';

/** Splits a target into a command line's words, unless it has no spaces or is an existing path. */
export function wordsOfTarget(text: string, folder = '.'): string[] {
  const isOneWord = !/\s/.test(text) || existsSync(resolve(folder, serverFileIn(text) ?? text));
  return isOneWord ? [text] : splitCommandLine(text);
}
