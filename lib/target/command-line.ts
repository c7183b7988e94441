import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';

// Word processors, chat tools and Chinese keyboards turn straight quotes into curly ones.
const CLOSING_QUOTES: Partial<Record<string, string>> = { '"': '"', "'": "'", '“': '”', '‘': '’' };

/**
 * Splits a typed command into words, the same way on every system. Quotes group words. Unlike in a
 * POSIX shell, a backslash is an ordinary character, so that `E:\lab\srv.js` stays intact.
 */
export function splitCommandLine(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    const closing = CLOSING_QUOTES[character];
    if (closing) {
      const end = text.indexOf(closing, index + 1);
      if (end < 0) {
        throw new InputError(
          msg`The quote ${character} is never closed. Close it, or put the word in the other kind of quotes.`,
        );
      }
      word = (word ?? '') + text.slice(index + 1, end);
      index = end;
    } else if (text.startsWith('\\ ', index) && word && isPosixPath(word)) {
      word += text.charAt(++index);
    } else if (word === undefined && /^[\\^`]\s/.test(text.slice(index, index + 2))) {
      // Skip the line-continuation character of a pasted multi-line command.
      continue;
    } else if (/\s/.test(character)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      word = (word ?? '') + character;
    }
  }
  return word === undefined ? words : [...words, word];
}

/** A terminal on macOS or Linux writes a dropped file as `/my\ dir/s.js`. */
function isPosixPath(word: string): boolean {
  return !/\\|^[a-z]:|^\.+$/i.test(word);
}

/** The inverse of `splitCommandLine`. For reading and editing, not for a shell. */
export function joinCommandLine(words: readonly string[]): string {
  return words.map(quoteWord).join(' ');
}

function quoteWord(word: string): string {
  if (/^[^\s"'“‘]+$/.test(word) && !/\\$|^[`^]$/.test(word)) return word;
  if (word.includes('"') && !word.includes("'")) return `'${word}'`;
  return `"${word.replaceAll('"', `"'"'"`)}"`;
}
