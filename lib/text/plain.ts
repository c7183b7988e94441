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

/** The start of a text in quotes, with what cannot be seen spelled out. */
export function quoted(text: string, maxLength = 80): string {
  const start = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
  return JSON.stringify(start).replace(/[\p{Cc}\p{Cf}]/gu, (unseen) => `<${codePointOf(unseen)}>`);
}

export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
