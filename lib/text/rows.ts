const MAX_ROW_LENGTH = 200;

/** The offset at which each row begins: after a line feed, or where a long line wraps. */
export function rowStarts(text: string): number[] {
  const starts: number[] = [];
  for (let lineStart = 0; lineStart < text.length;) {
    const feed = text.indexOf('\n', lineStart);
    const lineEnd = feed < 0 ? text.length : feed;
    starts.push(lineStart);
    for (let cut = lineStart + MAX_ROW_LENGTH; cut < lineEnd; cut += MAX_ROW_LENGTH) {
      const splitsCharacter = (text.codePointAt(cut - 1) ?? 0) > 0xffff;
      starts.push(splitsCharacter ? cut - 1 : cut);
    }
    lineStart = lineEnd + 1;
  }
  return starts;
}

export function rowText(text: string, starts: number[], row: number): string {
  return text.slice(starts[row], starts[row + 1]).replace(/\r?\n$/, '');
}
