/** One UTF-16 unit as JSON and most languages escape it. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** The same JSON value, written in printable ASCII. The text must be on one line. */
export function inAscii(json: string): string {
  return json.replace(/[^ -~]/g, unicodeEscape);
}

/** A text with a stray `%`, which some schema generators and servers write, stays as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
