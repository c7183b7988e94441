import { isItemMethod } from '@/lib/protocol/lists';
import { LOG_METHOD } from '@/lib/protocol/logs';
import type { CallRecord } from '@/lib/session/calls';
import { FAILED_STATUSES, isOutput, type RowTable } from '@/lib/session/rows';
import { MAX_OUTPUT_LINES, readOutput, type OutputSource } from './output';
import type { CallOutput } from './views';

/** stderr is a separate pipe, and some loggers are asynchronous, so a line may follow the answer. */
export const OUTPUT_LAG_MS = 250;
/** A flood of progress during a call is searched for output only this far back. */
const MAX_SEARCHED_ROWS = 50_000;

/** What the server wrote to stderr, to stdout and in log messages while a call lasted. */
export function outputOfCall(source: OutputSource, call: CallRecord): CallOutput {
  const { rows } = source.history;
  const end = firstRowAfter(rows, call.last);
  const written: number[] = [];
  let row = end - 1;
  const start = Math.max(call.first, end - MAX_SEARCHED_ROWS);
  for (; row > start && written.length < MAX_OUTPUT_LINES; row--)
    if (isWritten(rows, row)) written.push(row);

  written.reverse();
  const output = readOutput(source, written, call.run);
  return {
    ...output,
    isPartial: output.isPartial || row > call.first,
    isComplete: end < rows.length,
    mayBeOfAnotherCall: call.hasOverlapped === true || followsSilentFailure(rows, call, written[0]),
  };
}

/** Late output counts until the lag is over, the next call starts, or the run ends. */
function firstRowAfter(rows: RowTable, request: number): number {
  const answer = rows.field(request, 'answer') ?? Infinity;
  const ended = endTimeOf(rows, request);
  let row = request + 1;
  for (; row < rows.length; row++) {
    const time = rows.field(row, 'time');
    const isLate = rows.field(row, 'event') >= answer || (answer === Infinity && time > ended);
    if (!isLate) continue;
    if (time > ended + OUTPUT_LAG_MS || rows.field(row, 'kind') === 'lifecycle') break;
    if (isCall(rows, row)) break;
  }
  return row;
}

/** Whether the call before failed with no output, so recently that its output may have come late. */
function followsSilentFailure(rows: RowTable, { first }: CallRecord, line?: number): boolean {
  const before = first - 1;
  return (
    line !== undefined &&
    isCall(rows, before) &&
    FAILED_STATUSES.includes(rows.field(before, 'status')) &&
    rows.field(line, 'time') <= endTimeOf(rows, before) + OUTPUT_LAG_MS
  );
}

function endTimeOf(rows: RowTable, request: number): number {
  return rows.field(request, 'time') + (rows.field(request, 'duration') ?? Infinity);
}

function isCall(rows: RowTable, row: number): boolean {
  return rows.field(row, 'kind') === 'request' && isItemMethod(rows.field(row, 'method'));
}

function isWritten(rows: RowTable, row: number): boolean {
  const kind = rows.field(row, 'kind');
  return isOutput(kind) || (kind === 'notification' && rows.field(row, 'method') === LOG_METHOD);
}
