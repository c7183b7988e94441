import { useQuery } from '@tanstack/react-query';
import type { CallPlace } from '@/lib/bridge/chat-contract';
import type { RelatedTraces, ServerSide } from '@/lib/timeline/state';
import { ask } from './bridge';
import { updateHistoryPane } from './history-pane';
import { liveKey, queryClient } from './query-client';
import { goTo } from './route';
import { goToOpened } from './servers';

/** The list is polled, because a host may start a tap at any time. */
const POLL_MS = 1500;

function relatedKey(connection: string): string[] {
  return ['related traces', connection];
}

export function useRelatedTraces(connection: string): RelatedTraces | null | undefined {
  return useQuery({
    queryKey: relatedKey(connection),
    queryFn: () => ask('relatedTraces', { connection }),
    staleTime: 0,
    refetchInterval: POLL_MS,
    structuralSharing: true,
  }).data;
}

export function useServerSide(
  connection: string,
  { request, index }: CallPlace,
): ServerSide | undefined {
  const { data } = useQuery({
    queryKey: [...liveKey(connection), 'server sides', request],
    queryFn: () => ask('serverSides', { connection, request }),
    structuralSharing: true,
  });
  return data?.[index] ?? undefined;
}

export async function addServerTrace(
  connection: string,
  name: string,
  fileName: string,
): Promise<void> {
  await ask('addServerTrace', { connection, name, fileName });
  await queryClient.invalidateQueries({ queryKey: relatedKey(connection) });
}

export async function openRelatedTrace(
  connection: string,
  path: string,
  call?: ServerSide,
): Promise<void> {
  const opened = await ask('openRelatedTrace', { connection, path });
  goToOpened(opened);
  if (!call) return;
  goTo({ panel: 'tools', item: call.tool }, { replace: true });
  updateHistoryPane(opened, { tab: 'History', selected: call.sent?.row }, { replace: true });
}
