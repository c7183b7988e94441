/** The edges keep the open quote of a truncated value from pairing with that of a later name. */
const QUOTED = /(?<!\w)"(?:[^"\\\n]|\\.){0,1000}"(?=$|[\s.,:;?!)\]}])/g;

/**
 * The text with the inside of each quoted string blanked out. A server's name may hold any of our
 * words or stops, as in `"black and white"`, so searches use this and then cut the text itself.
 */
export function withBlankQuotes(text: string): string {
  return text.replace(QUOTED, (quote) => `"${'_'.repeat(quote.length - 2)}"`);
}

/** `text.split(separator)` for a separator that is one group, except inside quotes. */
export function splitOutsideQuotes(text: string, separator: RegExp): string[] {
  let end = 0;
  return withBlankQuotes(text)
    .split(separator)
    .map(({ length }) => text.slice(end, (end += length)));
}
