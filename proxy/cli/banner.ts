/** A box with a title, such as a traceback's, is no banner. Older Windows consoles get square corners. */
const TOP = /^[╭┌]─+[╮┐]$/;
const INSIDE = /^│(.*)│$/;
const BOTTOM = /^[╰└]─+[╯┘]$/;
const WORD = /[\p{L}\d]/u;

/** Reduces a start-up banner, such as FastMCP's twenty lines, to its words. */
export class BannerTrimmer {
  private isInBox = false;

  /** Takes each line in order. Undefined for a line that is blank or only decoration. */
  trim(line: string): string | undefined {
    const text = line.trimEnd();
    const wasInBox = this.isInBox;
    const inside = wasInBox ? INSIDE.exec(text)?.[1] : undefined;
    if (inside !== undefined) return WORD.test(inside) ? inside.trim() : undefined;
    this.isInBox = TOP.test(text);
    return text === '' || this.isInBox || (wasInBox && BOTTOM.test(text)) ? undefined : line;
  }
}
