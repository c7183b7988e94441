/** These characters reorder all that follows them on a line, which may be our own words. */
export const DIRECTION_CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;

/** Emoji, flags and scripts that join their letters need some invisible characters. */
export const LEGITIMATE_USES =
  /\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}|(?<=[\p{Extended_Pictographic}\p{M}\p{Emoji_Modifier}]|[^\P{L}\p{sc=Latin}\p{sc=Han}])[\u200C-\u200F]/gu;

/** One variation selector picks a glyph, as in ❤️. A run of them can only hide a text. */
const ONE_SELECTOR = /(?<!\p{VS})\p{VS}(?!\p{VS})/u;
const UNSEEN = /[^\P{Cc}\t\n\r]|\r(?!\n)|\p{Default_Ignorable_Code_Point}/u;
const KEPT_OR_UNSEEN = new RegExp(
  `${LEGITIMATE_USES.source}|${ONE_SELECTOR.source}|(${UNSEEN.source})`,
  'gu',
);

export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Writes each direction control as its code point, such as `<U+202E>`. */
export function showDirectionControls(text: string): string {
  return text.replace(DIRECTION_CONTROLS, (control) => `<${codePointOf(control)}>`);
}

/** Writes each character that has no glyph as its code point. Tabs and line breaks stay. */
export function showInvisible(text: string): string {
  if (!UNSEEN.test(text)) return text;
  return text.replace(KEPT_OR_UNSEEN, (kept, unseen: string | undefined) =>
    unseen === undefined ? kept : `<${codePointOf(unseen)}>`,
  );
}
