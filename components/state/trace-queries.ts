import { keepPreviousData, skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ConnectionState, HistoryView, ResponseRef, RowWindow } from '@/lib/bridge/state';
import type { Json } from '@/lib/json/value';
import { readItems, type Item } from '@/lib/protocol/items';
import type { ListKind } from '@/lib/protocol/lists';
import { responseIn } from '@/lib/protocol/message';
import { mirrorsParams } from '@/lib/protocol/versions';
import type { TraceEvent } from '@/lib/trace/events';
import type { Row } from '@/lib/trace/rows';
import { ask } from './bridge';
import { liveKey } from './query-client';

export function useRowWindow(
  connection: string,
  view: HistoryView,
  start: number | 'end',
  count: number,
): RowWindow | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'rows', view, start, count],
    queryFn: () => ask('rows', { connection, view, start, count }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}

/** A row, kept current while it is pending. */
export function useRow(connection: string, known: Row): Row {
  const { index, status } = known;
  const { data } = useQuery({
    queryKey: [...liveKey(connection), 'row', index],
    queryFn: () => ask('row', { connection, index }),
    enabled: status === 'pending',
    gcTime: 0,
  });
  return status === 'pending' ? (data ?? known) : known;
}

export function useEvent(
  connection: string,
  position: number | undefined,
): UseQueryResult<TraceEvent | undefined> {
  return useQuery({
    queryKey: ['event', connection, position],
    queryFn:
      position === undefined
        ? skipToken
        : () => ask('events', { connection, positions: [position] }),
    select: firstOf,
  });
}

function firstOf(events: TraceEvent[]): TraceEvent | undefined {
  return events[0];
}

export async function fetchResults(
  connection: string,
  responses: ResponseRef[],
): Promise<(Json | undefined)[]> {
  const events = await ask('events', {
    connection,
    positions: responses.map(({ event }) => event),
  });
  return events.map((event, index) =>
    event.kind === 'frame' ? responseIn(event.raw, responses[index]?.id ?? '')?.result : undefined,
  );
}

/** Undefined until the list has been read for the first time. */
export function useItems(connection: ConnectionState, kind: ListKind): Item[] | undefined {
  const { pages, status, count } = connection.lists[kind];
  const items = useListed(connection, kind, pages);
  const isFirstReading = items?.length === 0 && (status === 'loading' || count > 0);
  return isFirstReading ? undefined : items;
}

export function useListed(
  { id, handshake }: ConnectionState,
  kind: ListKind,
  pages: ResponseRef[],
): Item[] | undefined {
  return useQuery({
    queryKey: ['items', id, kind, pages[0]?.event, pages.length],
    queryFn: async () =>
      readItems(kind, await fetchResults(id, pages), handshake && mirrorsParams(handshake)),
    placeholderData: keepPreviousData,
  }).data;
}
