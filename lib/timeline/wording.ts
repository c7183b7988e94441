import { countWhile } from '@/lib/binary-search';

const JSON_ESCAPE = /\\+(?:u([\da-fA-F]{4})|[bfnrt])?/g;
const XML_ESCAPE = /&(?:amp;)*(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);/g;
const TERMINAL_COLOUR = /\p{Cc}\[[\d;]*m/gu;
/** JavaScript writes Python's `1.0` as `1`. */
const TRAILING_ZEROS = /(\d\.\d{0,20}?)0{1,20}(?!\d)/g;

/**
 * The letters and digits of a text, by which the two sides are compared. They stay the same when a
 * host wraps or indents the text, escapes it as JSON or XML, or removes its terminal colours.
 */
export function wordingOf(text: string): string {
  return text
    .replace(JSON_ESCAPE, (_, code: string | undefined) =>
      code === undefined ? '\n' : String.fromCharCode(parseInt(code, 16)),
    )
    .replace(XML_ESCAPE, ' ')
    .replace(TERMINAL_COLOUR, '')
    .replace(TRAILING_ZEROS, '$1')
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The length of the longest start of `whole` that `text` has. */
export function lengthOfStartIn(text: string, whole: string): number {
  return countWhile(whole.length, (place) => text.includes(whole.slice(0, place + 1)));
}
