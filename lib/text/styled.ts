import { eastAsianWidth } from 'get-east-asian-width';
import { plainText } from './plain';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** Text stays apart from its style until it is written, so that all of it can be made harmless. */
export type Span = string | { text: string; style: Style };
export type Line = Span[];

const GAP = '  ';
const WIDEST_ALIGNED = 48;

export function styled(style: Style, text: string): Span {
  return { text, style };
}

export function textOf(span: Span): string {
  return typeof span === 'string' ? span : span.text;
}

/** Any text as a part of one line. */
export function oneLine(text: string): string {
  return plainText(text).replace(/\s+/g, ' ').trim();
}

/** Each line of a server's text behind a bar, so that none can pose as a line of ours. */
export function barred(text: string, indent = ''): Line[] {
  return text.split(/\r?\n/).map((line) => [styled('dim', `${indent}| `), line]);
}

/** Rows in columns, by the cells that each character takes. The last column is cut to fit `width`. */
export function aligned(rows: Span[][], { indent = '', width = Infinity } = {}): Line[] {
  const cells = rows.map((row) =>
    row.map((span) => {
      const text = oneLine(textOf(span));
      return { span, text, cells: cellsOf(text) };
    }),
  );
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      if (cell.cells <= WIDEST_ALIGNED) widths[column] = Math.max(widths[column] ?? 0, cell.cells);
    });
  }
  return cells.map((row) => {
    const shown = row.slice(0, row.findLastIndex(({ text }) => text !== '') + 1);
    let room = width - indent.length;
    const spans = shown.map(({ span, text, cells: taken }, column) => {
      const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - taken)) + GAP;
      const whole = column === row.length - 1 ? cut(text, room) : text;
      const fitted = column === shown.length - 1 ? whole : whole + padding;
      room -= taken + padding.length;
      return typeof span === 'string' ? fitted : { ...span, text: fitted };
    });
    return [indent, ...spans];
  });
}

function cut(text: string, width: number): string {
  if (cellsOf(text) <= width) return text;
  let kept = '';
  for (const character of text) {
    if (cellsOf(kept + character) >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** By code point, as most terminals count. A segmenter would add 30 ms to each command's start. */
function cellsOf(text: string): number {
  return Array.from(text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, '')).reduce(
    (cells, character) => cells + eastAsianWidth(character.codePointAt(0) ?? 0),
    0,
  );
}
