import { useState } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { useRowWindow } from '@/components/state/trace-queries';
import type { RowsInView } from '@/components/ui/virtual-rows';
import type { FilteredView, RowWindow } from '@/lib/history/views';
import type { Row, HistoryView } from '@/lib/session/rows';

/** Rows are fetched in multiples of this number, so that a short scroll needs no request. */
const STEP = 50;

export interface RowsInViewState extends RowWindow {
  onView: (view: RowsInView) => void;
  /** Fetches the row at a line number, which may be far from the viewport. */
  withRowAt: (line: number, take: (row: Row | undefined) => void) => void;
}

/** Keeps the rows around a virtual list's viewport fetched, and no others. */
export function useRowsInView(
  connection: string,
  view: HistoryView | FilteredView,
): RowsInViewState {
  const [{ first, end, following }, onView] = useState<RowsInView>({
    first: 0,
    end: 0,
    following: true,
  });
  const start = following ? 'end' : Math.max(0, Math.floor(first / STEP) - 1) * STEP;
  const count = (Math.ceil((end - first) / STEP) + 3) * STEP;
  const window = useRowWindow(connection, view, start, count);
  const withRowAt: RowsInViewState['withRowAt'] = (line, take) => {
    ask('rows', { connection, view, start: line, count: 1 }).then(({ rows }) => {
      take(rows[0]);
    }, showNotice);
  };
  return { total: 0, start: 0, rows: [], ...window, onView, withRowAt };
}
