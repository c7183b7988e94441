import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { splitCommandLine } from '@/lib/target/command-line';
import { serverFileIn } from '@/lib/target/target';

/** A target that was given as one text: a command line if it has spaces and is no file's path. */
export function wordsOfTarget(text: string, folder = '.'): string[] {
  const isOneWord = !/\s/.test(text) || existsSync(resolve(folder, serverFileIn(text) ?? text));
  return isOneWord ? [text] : splitCommandLine(text);
}
