import { indentOf, stackFrame, type ParsedException, type StackFrame } from './exception';

/** A ZodError's message is a whole JSON document. */
const MAX_MESSAGE_LINES = 200;
const SHOWN_MESSAGE_LINES = 12;
/** V8 indents frames by four spaces. A frame with no place is such as `Array.map (<anonymous>)`. */
const STACK_LINE = /^ {4,}(?:at \S|\.\.\. \d+ lines matching cause)/;
const FRAME = /^ +at (?:async )?(?:([^(/\\]+) \((.+):(\d+):(\d+)\)|(.+):(\d+):(\d+))(?: \{|,)?$/;
const SUMMARY = /(?<![\w.])\w*(?:Error|Exception)(?: \[\w+\])?(?:: |:?$)/;
const CAUSE = /^\s*(?:\[?cause\]?|[Cc]aused by): /;

export function isNodeStackLine(line: string): boolean {
  return STACK_LINE.test(line);
}

/** Reads the errors that Node prints, with their `cause` and an AggregateError's `errors`. */
export function nodeExceptions(lines: string[]): { exception: ParsedException; line: number }[] {
  const found: { exception: ParsedException; line: number }[] = [];
  /** The errors whose properties are being printed, outermost first. */
  let holders: { exception: ParsedException; indent: number }[] = [];
  for (let textStart = 0, start = 0; start < lines.length; start++) {
    if (!isNodeStackLine(lines[start] ?? '')) continue;
    let end = start;
    while (isNodeStackLine(lines[end] ?? '')) end++;
    const frames = lines.slice(start, end).flatMap(frameIn);
    const text = lines.slice(Math.max(textStart, start - MAX_MESSAGE_LINES), start);
    const [first, ...rest] = text.slice(text.findLastIndex((line) => SUMMARY.test(line)));
    [textStart, start] = [end, end];
    if (first === undefined || frames.length === 0) continue;

    const indent = indentOf(first);
    const summary = [
      first.slice(SUMMARY.exec(first)?.index ?? indent),
      ...rest.slice(0, SHOWN_MESSAGE_LINES).map((line) => line.slice(indent)),
    ].join('\n');
    const exception: ParsedException = { summary, frames, inner: [] };
    const isCause = CAUSE.test(first);
    holders = holders.filter((holder) => holder.indent < indent + Number(isCause));
    const holder = holders.at(-1)?.exception;
    if (holder) holder.inner.push({ relation: isCause ? 'cause' : 'member', exception });
    else found.push({ exception, line: end });
    if (lines[end - 1]?.endsWith('{')) holders.push({ exception, indent });
  }
  return found;
}

function frameIn(text: string): StackFrame[] {
  const [, name, ...groups]: (string | undefined)[] = FRAME.exec(text) ?? [];
  const [place, line, column] = groups.filter((group) => group !== undefined);
  if (place === undefined) return [];
  const file = place.startsWith('eval at ') ? '<eval>' : pathOf(place);
  return [stackFrame({ file, line: Number(line), column: Number(column), name })];
}

/** An ES module is named by its URL. The trace may come from another system than this one. */
function pathOf(place: string): string {
  if (!place.startsWith('file:///')) return place;
  try {
    const path = decodeURIComponent(new URL(place).pathname);
    return /^\/[a-z]:\//i.test(path) ? path.slice(1).replaceAll('/', '\\') : path;
  } catch {
    return place;
  }
}
