import { isLaunchNote } from '@/lib/problems/launch-note';
import { logLine } from '@/lib/protocol/logs';
import { messagesIn } from '@/lib/protocol/message';
import { isOutput } from '@/lib/session/rows';
import { excerpt } from '@/lib/text/plain';
import type { TraceEvent } from '@/lib/trace/events';
import { exceptionsIn } from '@/lib/traceback/exceptions-in';
import type { History } from './history';
import type { ServerOutput } from './views';

export const MAX_OUTPUT_LINES = 5000;
const MAX_OUTPUT_LENGTH = 1_000_000;
/** Enough for a whole traceback in one line of a JSON log. */
const MAX_LINE_LENGTH = 20_000;

export interface OutputSource {
  history: History;
  event: (position: number) => TraceEvent;
}

/** Reads the last of these rows, as many as the limits allow. With `run`, only that run's lines. */
export function readOutput(
  source: OutputSource,
  rows: number[],
  run?: number,
): Omit<ServerOutput, 'isComplete'> {
  const lines: string[] = [];
  let [unread, length] = [rows.length, 0];
  while (unread > 0 && lines.length < MAX_OUTPUT_LINES && length < MAX_OUTPUT_LENGTH) {
    const event = source.event(source.history.rows.field(rows[--unread] ?? 0, 'event'));
    if (!('raw' in event)) continue;
    length += event.raw.length;
    if (run !== undefined && (event.run !== run || isLaunchNote(event.raw))) continue;
    const text = event.kind === 'frame' ? logLine(messagesIn(event.raw)[0]?.params) : event.raw;
    lines.push(excerpt(text, MAX_LINE_LENGTH));
  }
  lines.reverse();
  return { lines, isPartial: unread > 0, exceptions: exceptionsIn(lines) };
}

/** The consecutive lines of output that a row is among. Of too many, the first row gets the last. */
export function outputAround(source: OutputSource, row: number): ServerOutput {
  const { rows } = source.history;
  const kind = rows.field(row, 'kind');
  const continues = (index: number): boolean =>
    index >= 0 && index < rows.length && isOutput(kind) && rows.field(index, 'kind') === kind;
  const limit = continues(row - 1) ? row + MAX_OUTPUT_LINES / 2 : Infinity;
  let end = row;
  while (end < limit && continues(end)) end++;
  let start = end;
  while (end - start < MAX_OUTPUT_LINES && continues(start - 1)) start--;
  const output = readOutput(source, rowRange(start, end));
  return {
    ...output,
    isPartial: output.isPartial || continues(start - 1) || continues(end),
    isComplete: end < rows.length,
  };
}

export function rowRange(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}
