import { create } from 'zustand';
import type { Problem } from '@/lib/problems/problem';
import type { Row } from '@/lib/session/rows';

export const RECORD_TABS = ['History', 'Server output', 'Logs', 'Problems'] as const;

/** What the pane under the workbench shows of one connection. Other panes can point it at a row. */
export interface Records {
  tab: string;
  filter: string;
  /** The first rows of the bursts that are open. */
  unfolded: number[];
  selected?: Row;
  /** The problem for which the selected row is the evidence. */
  focus?: Problem;
  /** The tab of the selected row. */
  part?: string;
  /** The row that others are compared with. */
  pinned?: Row;
}

const INITIAL: Records = { tab: 'History', filter: '', unfolded: [] };

const useAllRecords = create<Partial<Record<string, Records>>>(() => ({}));

export function useRecords(connection: string): Records {
  return useAllRecords((all) => all[connection] ?? INITIAL);
}

export function changeRecords(connection: string, change: Partial<Records>): void {
  useAllRecords.setState((all) => ({
    [connection]: { ...INITIAL, ...all[connection], ...change },
  }));
}
