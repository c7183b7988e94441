import type { Row } from '@/lib/session/rows';

/** The rows that match a filter. Bursts are folded, except those that begin at an `unfolded` row. */
export interface FilteredView {
  filter: string;
  unfolded: number[];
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
