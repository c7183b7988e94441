import { create } from 'zustand';
import type { Problem } from '@/lib/problems/problem';
import type { Row } from '@/lib/session/rows';

export const RECORD_TABS = ['History', 'Server output', 'Logs', 'Problems'] as const;

/** The state of the bottom pane for one connection. Other panes can select a row in it. */
export interface Records {
  tab: string;
  filter: string;
  /** The first row of each burst that is expanded. */
  unfolded: number[];
  selected?: Row;
  /** The problem for which the selected row is the evidence. */
  focus?: Problem;
  /** The open tab in the selected row's details. */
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
