import { closeSync, openSync, readSync } from 'node:fs';
import { codeOf, InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { MAX_CONFIG_BYTES } from '@/lib/limits';

const UTF16_BYTE_ORDER_MARK = Buffer.from([0xff, 0xfe]);
const CHUNK_BYTES = 64 * 1024;

/**
 * Reads a settings file that a person may have written. Windows PowerShell's `>` writes UTF-16,
 * which is allowed only in a file that no other program has to read.
 */
export function readTextFile(
  path: string,
  { allowsUtf16 = false, maxBytes = MAX_CONFIG_BYTES } = {},
): string {
  try {
    const bytes = readAtMost(path, maxBytes);
    if (!bytes) {
      throw new InputError(
        msg`${path} is over the limit of ${maxBytes / 2 ** 20} MiB for a settings file. Check that it is the right file.`,
      );
    }
    const isUtf16 = bytes.subarray(0, 2).equals(UTF16_BYTE_ORDER_MARK);
    if (isUtf16 && !allowsUtf16)
      throw new InputError(
        msg`${path} is not UTF-8 text, but UTF-16, as Windows PowerShell's > writes it. Save it as UTF-8.`,
      );
    return new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? msg`${path} is not UTF-8 text. Save it as UTF-8.`
        : msg`Cannot read ${path} (${messageOf(error)}). Check the path.`,
    );
  }
}

/** Undefined if there is more. The bytes are counted as they come, because a pipe has no size. */
function readAtMost(path: string, maxBytes: number): Buffer | undefined {
  const file = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    const chunks: Buffer[] = [];
    for (let total = 0; total <= maxBytes;) {
      const count = readSync(file, buffer);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(buffer.subarray(0, count)));
      total += count;
    }
    return undefined;
  } finally {
    closeSync(file);
  }
}
