import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { create } from 'zustand';
import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import type { Problem } from '@/lib/problems/problem';
import type { Row } from '@/lib/session/rows';
import { HISTORY_KEYS, numberIn, type Route } from './address';
import { ask } from './bridge';
import { useProblemsOfRow } from './problems';
import { liveKey, queryClient } from './query-client';
import { goTo, useRoute, type Navigation } from './route';

/** An id is the value of `records` in the address. */
export const HISTORY_PANE_TABS = [
  { id: 'History', title: msg`History` },
  { id: 'Server output', title: msg`Server output` },
  { id: 'Logs', title: msg`Logs` },
  { id: 'Problems', title: msg`Problems` },
];

/** What the History pane shows. It is kept in the address, and other panes can select a row in it. */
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

/** The proxy sends only a row's first problems, and the one that was clicked may not be among them. */
const useClickedProblem = create<{ clicked?: Problem }>(() => ({}));

/** `isRowMissing` is set if the address selects a row that the trace does not have. */
export function useHistoryPane(connection: string): HistoryPaneState & { isRowMissing: boolean } {
  const { records, filter = '', row, problem, part, compare, unfolded } = useRoute(HISTORY_KEYS);
  const selected = useNamedRow(connection, row);
  const problems = useProblemsOfRow(connection, problem ? selected?.index : undefined);
  const { clicked } = useClickedProblem();
  const candidates = clicked && clicked.row === selected?.index ? [clicked, ...problems] : problems;
  return {
    tab: HISTORY_PANE_TABS.find(({ id }) => id === records)?.id ?? 'History',
    filter,
    unfolded: useMemo(
      () => unfolded?.split('.').flatMap((n) => numberIn(n) ?? []) ?? [],
      [unfolded],
    ),
    selected: selected ?? undefined,
    isRowMissing: selected === null,
    focus: candidates.find((found) => nameOfProblem(found) === problem),
    part,
    pinned: useNamedRow(connection, compare) ?? undefined,
  };
}

export function updateHistoryPane(
  connection: string,
  change: Partial<HistoryPaneState>,
  navigation: Navigation = navigationFor(change),
): void {
  const { tab, filter, unfolded, selected, focus, part, pinned } = change;
  // The rows are known already, so they can be shown without asking for them again.
  for (const row of [selected, pinned])
    if (row) queryClient.setQueryData(rowKey(connection, nameOfRow(row)), row);
  if (focus) useClickedProblem.setState({ clicked: focus });
  const route: Route = {
    ...('tab' in change && { records: tab === 'History' ? undefined : tab }),
    ...('filter' in change && { filter: filter || undefined }),
    ...('unfolded' in change && { unfolded: unfolded?.join('.') || undefined }),
    ...('selected' in change && { row: selected && nameOfRow(selected) }),
    ...('focus' in change && { problem: focus && nameOfProblem(focus) }),
    ...('part' in change && { part }),
    ...('pinned' in change && { compare: pinned && nameOfRow(pinned) }),
  };
  goTo(route, navigation);
}

/** Back undoes a whole filter, and skips folding and the tabs of a row's details. */
function navigationFor(change: Partial<HistoryPaneState>): Navigation {
  const changed = Object.keys(change).join();
  if (changed === 'filter') return { series: 'filter' };
  return { replace: changed === 'unfolded' || changed === 'part' };
}

/** Such as `12`, or `12x40` for the burst of 40 that begins at that row. */
function nameOfRow({ index, burst }: Row): string {
  return burst ? `${index}x${burst.count}` : String(index);
}

export function nameOfProblem({ rule, path = [], item }: Problem): string {
  return rule.id + (toPointer(path) || (item ? `/${item.address}` : ''));
}

function rowKey(connection: string, name: string | undefined): unknown[] {
  return [...liveKey(connection), 'named row', name];
}

/** Null if the trace has no such row. A trace that is still being read may get it later. */
function useNamedRow(connection: string, name: string | undefined): Row | null | undefined {
  return useQuery({
    queryKey: rowKey(connection, name),
    async queryFn(): Promise<Row | null> {
      const [start, count] = (name ?? '').split('x').map(numberIn);
      if (start === undefined) return null;
      const [row] = (await ask('rows', { connection, view: 'all', start, count: 1 })).rows;
      return row ? { ...row, ...(count && { burst: { count, isOpen: false } }) } : null;
    },
    enabled: ({ state }) => name !== undefined && !state.data,
  }).data;
}
