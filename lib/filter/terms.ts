/** One word of a filter, such as `-status:ok,pending` or `"out of stock"`. */
export interface Term {
  start: number;
  end: number;
  isNegated: boolean;
  /** Undefined for free text. */
  key: string | undefined;
  /** Without its quotes. */
  value: string;
}

// Chinese keyboards type a full-width colon and curly quotes. An unclosed quote runs to the end, so
// that a filter works while it is being typed. `file://a` and `C:\a` are free text.
const TERM = /([-!](?=\S))?(?:([a-z]{2,})[:：](?!\/\/))?(?:["“]([^"”]*)["”]?|(\S*))/giy;

export function termsOf(filter: string): Term[] {
  const terms: Term[] = [];
  let end = 0;
  for (const { index: start } of filter.matchAll(/\S/g)) {
    if (start < end) continue;
    TERM.lastIndex = start;
    const [, sign, key, quoted, bare = ''] = TERM.exec(filter) ?? [];
    end = TERM.lastIndex;
    terms.push({
      start,
      end,
      isNegated: sign !== undefined,
      key: key?.toLowerCase(),
      value: quoted ?? bare,
    });
  }
  return terms;
}
