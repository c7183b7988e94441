import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { quoted } from '@/lib/text/plain';

/** TextDecoder lacks these names, which `chcp` and Python print. */
const CODE_PAGES = new Map([
  ['874', 'windows-874'],
  ['932', 'shift_jis'],
  ['936', 'gbk'],
  ['949', 'euc-kr'],
  ['950', 'big5'],
  ['54936', 'gb18030'],
  ['65001', 'utf-8'],
]);

export const SET_STDERR_ENCODING = msg`Name the encoding with --stderr-encoding, or under "Encoding of stderr" in the server's settings. On Windows in Simplified Chinese it is gbk; chcp prints the number of your code page, which works too.`;

/** TextDecoder's name for an encoding or a Windows code page. Undefined if unknown or UTF-16. */
export function encodingNamed(typed: string): string | undefined {
  const page = /^(?:cp)?(\d+)$/i.exec(typed.trim())?.[1];
  try {
    const { encoding } = new TextDecoder(page ? (CODE_PAGES.get(page) ?? `cp${page}`) : typed);
    // Lines are split at the byte 0x0A, which in UTF-16 may be half of another character.
    return encoding.startsWith('utf-16') ? undefined : encoding;
  } catch {
    return undefined;
  }
}

export function parseEncoding(typed: string): string {
  const encoding = encodingNamed(typed);
  if (encoding) return encoding;
  throw new InputError(
    msg`stderr cannot be read in the encoding ${quoted(typed)}. Name one such as gbk, big5, shift_jis, euc-kr or windows-1252.`,
  );
}
