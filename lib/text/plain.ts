import stripAnsi from 'strip-ansi';

/** Text with no terminal escapes or control characters, other than tabs and line feeds. */
export function plainText(text: string): string {
  return stripAnsi(text).replace(/[^\P{Cc}\t\n]/gu, '');
}

/** Plain text, truncated to `maxLength` with an ellipsis. */
export function excerpt(text: string, maxLength: number): string {
  if (text.length <= maxLength) return plainText(text);
  const start = text.slice(0, maxLength).replace(/\p{Surrogate}$/u, '');
  return `${plainText(start)}…`;
}

/** Truncates and quotes a text, and shows invisible characters as escapes or code points. */
export function quoted(text: string, maxLength = 80): string {
  const start = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
  return JSON.stringify(start).replace(/[\p{Cc}\p{Cf}]/gu, (hidden) => `<${codePointOf(hidden)}>`);
}

export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
