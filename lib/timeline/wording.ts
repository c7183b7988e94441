/**
 * The letters and digits of a text. They stay the same when a host wraps the text, indents it, or
 * escapes it as JSON any number of times, so this is what two sides are compared by.
 */
export function wordingOf(text: string): string {
  return text
    .replace(/\\+(?:u([\da-fA-F]{4})|[nrt])?/g, (_, code: string | undefined) =>
      code === undefined ? '' : String.fromCharCode(parseInt(code, 16)),
    )
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The length of the longest start of `whole` that `text` has. */
export function lengthOfStartIn(text: string, whole: string): number {
  let [low, high] = [0, whole.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (text.includes(whole.slice(0, middle))) low = middle;
    else high = middle - 1;
  }
  return low;
}
