import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { EvalResults, Score, ScoreDetail } from '@/lib/bridge/eval-results';
import { ask } from './bridge';
import { useIsProxyReachable } from './connections';
import { projectFile } from './project-file';
import { liveKey, queryClient } from './query-client';

export const evalsFile = projectFile({
  key: 'evals',
  list: (known) => ask('evals', { known }),
  edit: (change) => ask('editEval', change),
});

export const { useListing: useEvals, useDrafts: useEvalDrafts } = evalsFile;

/** The proxy keeps the results, so every tab shows the same ones. */
export function useEvalResults(connection: string): EvalResults | undefined {
  const isReachable = useIsProxyReachable();
  const queryKey = [...liveKey(connection), 'evals'];
  const { data } = useQuery({
    queryKey,
    queryFn: async () => {
      const known = queryClient.getQueryData<EvalResults | null>(queryKey) ?? null;
      const results = await ask('evalResults', { connection, known: known?.revision });
      return results === 'unchanged' ? known : results;
    },
    staleTime: 0,
    // An earlier answer may hold a pass that has been outdated since.
    gcTime: 0,
    structuralSharing: true,
  });
  // Without the proxy there is no server, so no result is current.
  return (isReachable ? data : undefined) ?? undefined;
}

/** Keeps the last answer while it asks for the next, so that a running score does not flicker. */
export function useScoreDetail(connection: string, score: Score): ScoreDetail | undefined {
  const { serial, status, passed, failed, errors } = score;
  return (
    useQuery({
      queryKey: ['score', connection, serial, status, passed + failed + errors],
      queryFn: () => ask('scoreDetail', { connection, serial }),
      placeholderData: keepPreviousData,
    }).data ?? undefined
  );
}
