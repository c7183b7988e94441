import { skipToken, useQuery } from '@tanstack/react-query';
import type { ConnectionState } from '@/lib/bridge/state';
import { readServerInfo } from '@/lib/protocol/server-info';
import { fetchResults } from './trace-queries';

/** What the server said of itself in the handshake. */
export function useServerInfo({
  id,
  handshake,
}: ConnectionState): ReturnType<typeof readServerInfo> | undefined {
  return useQuery({
    queryKey: ['server', id, handshake?.response],
    queryFn: handshake
      ? async () => readServerInfo((await fetchResults(id, [handshake.response]))[0])
      : skipToken,
  }).data;
}
