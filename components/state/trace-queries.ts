import { keepPreviousData, skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ConnectionState } from '@/lib/bridge/state';
import type { ExchangeState } from '@/lib/chat/exchange-state';
import type { FilteredView, RowWindow } from '@/lib/history/views';
import { type Json, type JsonObject } from '@/lib/json/value';
import { readItems, type Item } from '@/lib/protocol/items';
import type { ListKind } from '@/lib/protocol/lists';
import { messageOfRow, responseIn } from '@/lib/protocol/message';
import type { Row, HistoryView } from '@/lib/session/rows';
import type { ResponseRef } from '@/lib/session/state';
import { frameText, type TraceEvent } from '@/lib/trace/events';
import { ask } from './bridge';
import { eventKey, liveKey } from './query-client';

export function useRowWindow(
  connection: string,
  view: HistoryView | FilteredView,
  start: number | 'end',
  count: number,
): RowWindow | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'rows', view, start, count],
    queryFn: () => ask('rows', { connection, view, start, count }),
    placeholderData: keepPreviousData,
    // While a model streams, the trace grows and no row changes.
    structuralSharing: true,
    // The proxy filters one slice per request, so the page polls until the search is complete.
    refetchInterval: ({ state }) => state.data?.searched !== undefined && 1,
    gcTime: 0,
  }).data;
}

export function useRowAt(connection: string, index: number | undefined): Row | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'row', index],
    queryFn: index === undefined ? skipToken : () => ask('row', { connection, index }),
    gcTime: 0,
  }).data;
}

/** Returns the row, and keeps it up to date while a response may still arrive. */
export function useRow(connection: string, known: Row): Row {
  const isOpen = known.status === 'pending' || known.kind === 'invalid';
  return useRowAt(connection, isOpen ? known.index : undefined) ?? known;
}

export function useEvent(
  connection: string,
  position: number | undefined,
): UseQueryResult<TraceEvent | undefined> {
  return useQuery({
    queryKey: eventKey(connection, position),
    queryFn:
      position === undefined
        ? skipToken
        : () => ask('events', { connection, positions: [position] }),
    select: firstOf,
  });
}

/** The request of a row, which may be one of several in a batch. */
export function useRequestOfRow(connection: string, row: Row | undefined): JsonObject | undefined {
  const { data: event } = useEvent(connection, row?.event);
  const id = row?.id ?? '';
  return useMemo(() => event && messageOfRow(frameText(event), id), [event, id]);
}

/** The exchange with a model whose request has this `seq`. It is kept up to date until it ends. */
export function useExchange(
  connection: string,
  seq: number | undefined,
): UseQueryResult<ExchangeState> {
  return useQuery({
    queryKey: [...liveKey(connection), 'exchange', seq],
    queryFn: seq === undefined ? skipToken : () => ask('exchange', { connection, seq }),
    enabled: ({ state }) => (state.data?.row.status ?? 'pending') === 'pending',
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
  return events.map(
    (event, index) => responseIn(frameText(event), responses[index]?.id ?? '')?.result,
  );
}

/** Undefined until the list has been read for the first time. */
export function useItems(connection: ConnectionState, kind: ListKind): Item[] | undefined {
  const { pages, status, count } = connection.lists[kind];
  const items = useItemsOfPages(connection, kind, pages);
  const isFirstReading = items?.length === 0 && (status === 'loading' || count > 0);
  return isFirstReading ? undefined : items;
}

export function useItemsOfPages(
  { id }: ConnectionState,
  kind: ListKind,
  pages: ResponseRef[],
): Item[] | undefined {
  return useQuery({ ...itemsQuery(id, kind, pages), placeholderData: keepPreviousData }).data;
}

export function itemsQuery(
  connection: string,
  kind: ListKind,
  pages: ResponseRef[],
): { queryKey: unknown[]; queryFn: () => Promise<Item[]> } {
  return {
    queryKey: ['items', connection, kind, pages[0]?.event, pages.length],
    queryFn: async () => readItems(kind, await fetchResults(connection, pages)),
  };
}
