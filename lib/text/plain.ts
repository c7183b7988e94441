import stripAnsi from 'strip-ansi';
import { codePointOf, showDirectionControls } from './invisible';

/**
 * Text with no terminal escapes or control characters, other than tabs and line feeds. Direction
 * controls are written as code points.
 */
export function plainText(text: string): string {
  // History calls this for every row, and most texts are printable ASCII.
  if (!/[^ -~]/.test(text)) return text;
  return showDirectionControls(withoutControls(text));
}

/** The same for a program to read, so direction controls stay. */
export function withoutControls(text: string): string {
  return stripAnsi(text).replace(/[^\P{Cc}\t\n]/gu, '');
}

/** Replaces each half of a surrogate pair, on which `encodeURIComponent` would throw. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\uFFFD');
}

/** At most `maxLength` units of a text, which do not end in half a character. */
export function startOf(text: string, maxLength: number): string {
  return text.slice(0, maxLength).replace(/\p{Surrogate}$/u, '');
}

/** Plain text, truncated to `maxLength` with an ellipsis. */
export function excerpt(text: string, maxLength: number): string {
  return text.length > maxLength ? `${plainText(startOf(text, maxLength))}…` : plainText(text);
}

/** Truncates and quotes a text, and shows invisible characters as escapes or code points. */
export function quoted(text: string, maxLength = 80): string {
  const start = text.length > maxLength ? `${startOf(text, maxLength)}…` : text;
  return JSON.stringify(start).replace(/[\p{Cc}\p{Cf}]/gu, (hidden) => `<${codePointOf(hidden)}>`);
}
