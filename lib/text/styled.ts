import { eastAsianWidth } from 'get-east-asian-width';
import { plainText } from './plain';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** Text and style stay separate until printed, so that control characters can be stripped first. */
export type Span = string | { text: string; style: Style; isCiCommand?: true };
export type Line = Span[];

const GAP = '  ';
const MAX_ALIGNED_WIDTH = 48;

export function styled(style: Style, text: string): Span {
  return { text, style };
}

export function textOf(span: Span): string {
  return typeof span === 'string' ? span : span.text;
}

/** Strips control characters and collapses whitespace, so that the text fits within one line. */
export function oneLine(text: string): string {
  return plainText(text).replace(/\s+/g, ' ').trim();
}

/** Prefixes each line of a server's text with `|`, so that it cannot be mistaken for our output. */
export function quotedLines(text: string, indent = ''): Line[] {
  return text.split(/\r?\n/).map((line) => [styled('dim', `${indent}| `), line]);
}

/** Aligns rows in columns by display width. The last column is truncated to fit `width`. */
export function alignColumns(rows: Span[][], { indent = '', width = Infinity } = {}): Line[] {
  const cells = rows.map((row) =>
    row.map((span) => {
      const text = oneLine(textOf(span));
      return { span, text, textWidth: displayWidth(text) };
    }),
  );
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      if (cell.textWidth <= MAX_ALIGNED_WIDTH)
        widths[column] = Math.max(widths[column] ?? 0, cell.textWidth);
    });
  }
  return cells.map((row) => {
    const shown = row.slice(0, row.findLastIndex(({ text }) => text !== '') + 1);
    let room = width - indent.length;
    const spans = shown.map(({ span, text, textWidth }, column) => {
      const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - textWidth)) + GAP;
      const whole = column === row.length - 1 ? truncate(text, room) : text;
      const fitted = column === shown.length - 1 ? whole : whole + padding;
      room -= textWidth + padding.length;
      return typeof span === 'string' ? fitted : { ...span, text: fitted };
    });
    return [indent, ...spans];
  });
}

/** Like `padEnd`, but by display width. */
export function padToWidth(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - displayWidth(text)));
}

function truncate(text: string, width: number): string {
  if (displayWidth(text) <= width) return text;
  let kept = '';
  for (const character of text) {
    if (displayWidth(kept + character) >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Counts by code point, as most terminals do. `Intl.Segmenter` would add 30 ms to each start. */
export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return Array.from(text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, '')).reduce(
    (cells, character) => cells + eastAsianWidth(character.codePointAt(0) ?? 0),
    0,
  );
}
