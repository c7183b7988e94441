import { readFileSync, statSync } from 'node:fs';
import { codeOf, InputError, messageOf } from '@/lib/errors';
import { MAX_CONFIG_BYTES } from '@/lib/limits';

const UTF16_BYTE_ORDER_MARK = Buffer.from([0xff, 0xfe]);

/**
 * Reads a settings file that a person may have written. Windows PowerShell's `>` writes UTF-16,
 * which is allowed only in a file that no other program has to read.
 */
export function readTextFile(path: string, { allowsUtf16 = false } = {}): string {
  try {
    if (statSync(path).size > MAX_CONFIG_BYTES) {
      throw new InputError(
        `${path} is over the limit of 10 MiB for a settings file. Check that it is the right file.`,
      );
    }
    const bytes = readFileSync(path);
    const isUtf16 = bytes.subarray(0, 2).equals(UTF16_BYTE_ORDER_MARK);
    if (isUtf16 && !allowsUtf16)
      throw new InputError(
        `${path} is not UTF-8 text, but UTF-16, as Windows PowerShell's > writes it. Save it as UTF-8.`,
      );
    return new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? `${path} is not UTF-8 text. Save it as UTF-8.`
        : `Cannot read ${path} (${messageOf(error)}). Check the path.`,
    );
  }
}
