import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Turn } from '@/lib/chat/state';
import type {
  HostConversationSummary,
  HostInput,
  HostSetup,
  TurnOutline,
} from '@/lib/host-chat/state';
import type { Usage } from '@/lib/model/api';
import { ask } from './bridge';
import { liveKey } from './query-client';

// Only the summaries and the outline are read again as a trace grows. They say which turns changed.

export function useHostConversations(
  connection: string,
): UseQueryResult<HostConversationSummary[]> {
  return useQuery({
    queryKey: [...liveKey(connection), 'host conversations'],
    queryFn: () => ask('hostConversations', { connection }),
    structuralSharing: true,
  });
}

export function useHostOutline(
  connection: string,
  conversation: number,
  start: number,
): TurnOutline[] | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'host outline', conversation, start],
    queryFn: () => ask('hostOutline', { connection, conversation, start }),
    placeholderData: keepPreviousData,
    structuralSharing: true,
  }).data;
}

export function useHostInput(connection: string, seq: number): UseQueryResult<HostInput> {
  return useQuery({
    queryKey: ['host input', connection, seq],
    queryFn: () => ask('hostInput', { connection, seq }),
  });
}

export function useHostTurn(
  connection: string,
  { seq, revision }: TurnOutline,
): UseQueryResult<Turn> {
  return useQuery({
    queryKey: ['host turn', connection, seq, revision],
    queryFn: () => ask('hostTurn', { connection, seq }),
    placeholderData: keepPreviousData,
  });
}

export function useHostSetup(connection: string, seq: number): UseQueryResult<HostSetup> {
  return useQuery({
    queryKey: ['host setup', connection, seq],
    queryFn: () => ask('hostSetup', { connection, seq }),
    placeholderData: keepPreviousData,
  });
}

/** The provider's count of tokens, which comes at the end of its reply. */
export function useHostUsage(connection: string, seq: number): Usage | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'host usage', seq],
    queryFn: async () => {
      const { usage, durationMs } = await ask('hostTurn', { connection, seq });
      return { usage, hasEnded: durationMs !== undefined };
    },
    enabled: ({ state }) => !state.data?.hasEnded,
  }).data?.usage;
}
