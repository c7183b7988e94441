import { useQuery } from '@tanstack/react-query';
import type { CallOutput, ServerOutput } from '@/lib/history/views';
import type { CallState } from '@/lib/session/state';
import { ask } from './bridge';
import { liveKey } from './query-client';

/** Asked for again as the trace grows, until no later line can belong to the call. */
export function useOutputOfCall(
  connection: string,
  { subject, id }: CallState,
): CallOutput | undefined {
  return useQuery<CallOutput>({
    queryKey: [...liveKey(connection), 'output of call', id],
    queryFn: () => ask('outputOfCall', { connection, subject, id }),
    enabled: ({ state }) => !state.data?.isComplete,
  }).data;
}

export function useOutputAround(connection: string, index: number): ServerOutput | undefined {
  return useQuery<ServerOutput>({
    queryKey: [...liveKey(connection), 'output around', index],
    queryFn: () => ask('outputAround', { connection, index }),
    enabled: ({ state }) => !state.data?.isComplete,
  }).data;
}
