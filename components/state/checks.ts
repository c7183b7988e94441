import { useQuery } from '@tanstack/react-query';
import type { CheckResults } from '@/lib/bridge/check-results';
import { ask } from './bridge';
import { useIsProxyReachable } from './connections';
import { projectFile } from './project-file';
import { liveKey } from './query-client';

export const checksFile = projectFile({
  key: 'checks',
  list: (known) => ask('checks', { known }),
  edit: ({ was, text }) => ask('editCheck', { was, check: text }),
});

export const { useListing: useChecks, useDrafts: useCheckDrafts } = checksFile;

/** The proxy keeps the results, so every tab shows the same ones. */
export function useCheckResults(connection: string): CheckResults | undefined {
  const isReachable = useIsProxyReachable();
  const { data } = useQuery({
    queryKey: [...liveKey(connection), 'checks'],
    queryFn: () => ask('checkResults', { connection }),
    staleTime: 0,
    // An earlier answer may hold a pass that has been outdated since.
    gcTime: 0,
    structuralSharing: true,
  });
  // Without the proxy there is no server, so no result is current.
  return (isReachable ? data : undefined) ?? undefined;
}
