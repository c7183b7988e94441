import { readFileSync, statSync } from 'node:fs';
import { codeOf, InputError, messageOf } from '@/lib/errors';
import { MAX_CONFIG_BYTES } from '@/lib/limits';

/** Reads a settings file that a person may have written. */
export function readTextFile(path: string): string {
  try {
    if (statSync(path).size > MAX_CONFIG_BYTES) {
      throw new InputError(
        `${path} is over the limit of 10 MiB for a settings file. Check that it is the right file.`,
      );
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? `${path} is not UTF-8 text. Save it as UTF-8.`
        : `Cannot read ${path} (${messageOf(error)}). Check the path.`,
    );
  }
}
