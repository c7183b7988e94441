import { create } from 'zustand';
import type { Problem } from '@/lib/problems/problem';
import type { Row } from '@/lib/session/rows';

export const HISTORY_PANE_TABS = ['History', 'Server output', 'Logs', 'Problems'] as const;

/** The state of the bottom pane for one connection. Other panes can select a row in it. */
export interface HistoryPaneState {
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

const INITIAL: HistoryPaneState = { tab: 'History', filter: '', unfolded: [] };

const useHistoryPanes = create<Partial<Record<string, HistoryPaneState>>>(() => ({}));

export function useHistoryPane(connection: string): HistoryPaneState {
  return useHistoryPanes((all) => all[connection] ?? INITIAL);
}

export function updateHistoryPane(connection: string, change: Partial<HistoryPaneState>): void {
  useHistoryPanes.setState((all) => ({
    [connection]: { ...INITIAL, ...all[connection], ...change },
  }));
}
