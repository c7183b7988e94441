import { english } from '@/lib/i18n/text';
import { displayWidth } from '@/lib/text/styled';
import { indentOf, startsLogRecord } from './exception';
import { CHAIN_SENTENCE, HIDDEN_FRAMES, PYTHON_HEADER } from './python';
import { unwrap } from './rich-wrapping';

// rich draws a traceback in a box, or wraps Python's own text in the message column of its log.
// This file turns both back into Python's text. A box is square on older Windows consoles, and
// ASCII where the encoding is not UTF-8.

const BOX_START = /^( *)[╭┌+][─-]+ Traceback \(/;
const WRAPPED_START =
  /^( {8,80}|.{0,30}\b(?:WARNING|ERROR|CRITICAL) +?)(?:Traceback \(most| {2}\+ Exception Group)\b/;
const BOX_TOP = /^[╭┌+][─-].*[╮┐+]$/;
const BOX_SIDE = /^[│|] /;
const MEMBER_TITLE = /Sub-exception #(\d+)/;
const FRAMES = /(\S.*?):(\d+)(?: ?in ?(\S+)|$)/gy;
/** The marker of the line that raised, also as Python escapes it for a narrow encoding. */
const MARKED_CODE = /^(?:❱|>|\\u2771) +\d+ /;
const NOT_A_PATH = /^(?:[\s╭┌╰└│|+]|$|in \S+:\d+$)/;
const CARETS = /^[ |]*[~^]+$/;
const SUMMARY = /^(?!None$|True$|False$)(?:[\w<>]+\.)*_?[A-Z]\w*(?::(?: |$)|$)/;
const MAX_BOX_DEPTH = 10;

export function startsRichTraceback(line: string): boolean {
  return BOX_START.test(line) || WRAPPED_START.test(line);
}

/** Rewrites the tracebacks that rich has laid out, and keeps all other lines. */
export function withoutRichLayout(lines: string[]): string[] {
  const plain: string[] = [];
  for (let index = 0; index < lines.length;) {
    const first = lines[index++] ?? '';
    const box = BOX_START.exec(first);
    const column = (box ?? WRAPPED_START.exec(first))?.[1]?.length;
    if (column === undefined || !(box || isInColumn(lines[index], column))) {
      plain.push(first);
      continue;
    }
    const block = [box ? first.slice(column) : PYTHON_HEADER];
    while (isInColumn(lines[index], column)) block.push(lines[index++]?.slice(column) ?? '');
    for (const line of box ? unbox(block, 0) : unwrapTraceback(block)) plain.push(line);
  }
  return plain;
}

function isInColumn(line: string | undefined, column: number): boolean {
  return line !== undefined && (line === '' || indentOf(line) >= column) && !startsLogRecord(line);
}

function unwrapTraceback([header = '', ...lines]: string[]): string[] {
  const width = lines.reduce((widest, line) => Math.max(widest, displayWidth(line)), 0);
  const startsLine = (line: string, before: string): boolean =>
    CHAIN_SENTENCE.test(line) ||
    line.startsWith('Traceback (') ||
    (/^ +[^ |]/.test(before) && !before.endsWith(' in') && SUMMARY.test(line));
  const withoutCarets = lines.filter((line) => !CARETS.test(line));
  return [header, ...unwrap(withoutCarets, width, startsLine)];
}

/** `depth` counts the exception groups around these lines. */
function unbox(lines: string[], depth: number): string[] {
  const width = displayWidth(lines.find((line) => BOX_TOP.test(line)) ?? '') || Infinity;
  const margin = depth === 0 ? '' : `${'  '.repeat(depth + 1)}| `;
  const parts: string[][] = [];
  const add = (texts: string[]): void => void parts.push(texts.map((text) => margin + text));
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const top = lines[start] ?? '';
    if (!BOX_TOP.test(top)) {
      while (end < lines.length && !BOX_TOP.test(lines[end] ?? '')) end++;
      add(unwrap(lines.slice(start, end), width));
      continue;
    }
    while (BOX_SIDE.test(lines[end] ?? '')) end++;
    const inside = lines.slice(start + 1, end++).map((line) => line.slice(2, -1).trimEnd());
    const [, member] = MEMBER_TITLE.exec(top) ?? [];
    if (member === undefined)
      add([...(BOX_START.test(top) ? [PYTHON_HEADER] : []), ...framesIn(inside, width - 4)]);
    else if (depth < MAX_BOX_DEPTH) parts.push([`  +- ${member} -`], unbox(inside, depth + 1));
  }
  return parts.flat();
}

function framesIn(lines: string[], width: number): string[] {
  const frames: string[] = [];
  let heading: string[] = [];
  for (const line of [...lines, '']) {
    const isCode = MARKED_CODE.test(line);
    if (!isCode && !NOT_A_PATH.test(line)) {
      heading.push(line);
      continue;
    }
    for (const text of unwrap(heading, width))
      for (const [, file, number, name] of text.matchAll(FRAMES))
        frames.push(
          english`  File "${file ?? ''}", line ${number ?? ''}${name ? `, in ${name}` : ''}`,
        );
    heading = [];
    if (HIDDEN_FRAMES.test(line)) frames.push(line);
    if (!isCode) continue;
    // rich crops a long line of code at the edge of the box.
    const ellipsis = displayWidth(line) >= width - 1 ? '…' : '';
    frames.push(`    ${line.replace(MARKED_CODE, '').replace(/^[ │]+/, '')}${ellipsis}`);
  }
  return frames;
}
