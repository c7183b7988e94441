import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';

/** Writes the file that `--output` names. `noun` says what the text is, for the error. */
export function writeOutput(path: string, noun: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
  } catch (error) {
    throw new InputError(
      msg`Cannot write the ${noun} to ${path} (${messageOf(error)}). Name a file that you can write to.`,
    );
  }
}
