/** A colour's escape sequence, also as Python or JSON spell it in a quoted text. */
const COLOUR = /(?:[^\P{Cc}\s]|\\{1,4}(?:x1[bB]|u001[bB]|033))\[[\d;:]{0,64}[mK]/gu;

/** The text as a terminal shows it. A colour may stand between a name and its value, or within either. */
export function withoutColours(text: string): string {
  return text.includes('[') ? text.replace(COLOUR, '') : text;
}

/** Turns indexes of the text without colours into those of `text`. They must be asked for in order. */
export function indexesWithColours(text: string): (index: number) => number {
  const colours = text.matchAll(COLOUR);
  let [next, skipped] = [colours.next(), 0];
  return (index) => {
    for (; !next.done && next.value.index <= index + skipped; next = colours.next())
      skipped += next.value[0].length;
    return index + skipped;
  };
}
