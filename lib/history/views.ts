import { msg } from '@/lib/i18n/text';
import type { Row } from '@/lib/session/rows';
import type { ShownException } from '@/lib/traceback/exceptions-in';

/** Names a row in stored state. The time tells it from a row of a later trace at the same path. */
export type RowMark = Pick<Row, 'index' | 'time'>;

/** The rows that match a filter. Bursts are folded, except those that begin at an `unfolded` row. */
export interface FilteredView {
  filter: string;
  unfolded: number[];
  /** The last row that is cleared from the view. */
  cleared?: RowMark;
}

export interface RowWindow {
  /** What is wrong with the filter, if only the proxy can tell. */
  fault?: string;
  total: number;
  start: number;
  rows: Row[];
  /** While a filter is still at work, the share of the rows that it has been through. */
  searched?: number;
}

/** Lines that the server wrote, and the exceptions in them. */
export interface ServerOutput {
  lines: string[];
  exceptions: ShownException[];
  /** Whether there were too many lines to read them all. */
  isPartial: boolean;
  /** Whether no later event can add a line. */
  isComplete: boolean;
}

export interface CallOutput extends ServerOutput {
  mayBeOfAnotherCall: boolean;
}

export const OVERLAP_NOTE = msg`Calls overlapped, so this output may belong to another call.`;
