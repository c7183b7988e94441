import { unicodeEscape } from '@/lib/text/escapes';

/**
 * Runs of the characters that act when they are pasted into a terminal, or that reorder or break a
 * line. A line feed is not among them, because it only continues a quoted text.
 */
export const HIDDEN_RUN = /(?:[^\P{Cc}\n]|[\p{Bidi_Control}\u2028\u2029])+/gu;

/** For JSON, TOML, TypeScript and Python, where such characters occur only in string literals. */
export function escapeHidden(source: string): string {
  return source.replace(HIDDEN_RUN, (run) => Array.from(run, unicodeEscape).join(''));
}
