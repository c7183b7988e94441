import { useEffect, useEffectEvent, useRef } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import type { FilteredView } from '@/lib/history/views';

interface Selection {
  /** The selected row's index. Undefined while the view's rows are not known yet. */
  index: number | undefined;
  /** Its line, if it is among the fetched rows. */
  line: number | undefined;
}

/** Brings each newly selected row into view once, since a reload or Back may select any row. */
export function useRevealSelected(
  connection: string,
  view: FilteredView,
  { index, line }: Selection,
  reveal: (line: number) => void,
): void {
  const revealed = useRef<number>(undefined);
  const find = useEffectEvent(async (row: number) => {
    const found = line ?? (await ask('lineOfRow', { connection, view, index: row }));
    // A row that is folded or filtered out has a fractional line.
    if (Number.isInteger(found) && revealed.current === row) reveal(found);
  });
  useEffect(() => {
    if (index === undefined || index === revealed.current) return;
    revealed.current = index;
    find(index).catch(showNotice);
  }, [index]);
}
