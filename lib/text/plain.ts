import stripAnsi from 'strip-ansi';

/** Text with no terminal escapes or control characters, other than tabs and line feeds. */
export function plainText(text: string): string {
  return stripAnsi(text).replace(/[^\P{Cc}\t\n]/gu, '');
}

/** The start of a text of any size, as plain text. */
export function excerpt(text: string, maxLength: number): string {
  if (text.length <= maxLength) return plainText(text);
  const start = text.slice(0, maxLength).replace(/\p{Surrogate}$/u, '');
  return `${plainText(start)}…`;
}
