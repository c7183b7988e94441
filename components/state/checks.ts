import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import type { CheckResults } from '@/lib/bridge/check-results';
import type { ChecksListing } from '@/lib/bridge/state';
import { ask, useBridge } from './bridge';
import { liveKey, queryClient } from './query-client';

/** The checks file is polled, because it may be edited elsewhere at any time. */
const POLL_MS = 2000;

const CHECKS_KEY = ['checks'];

/** An edit that is not saved yet. `was` is the check as it was listed when the edit began. */
export interface CheckDraft {
  was: string | undefined;
  text: string;
}

export const useCheckDrafts = create<{ drafts: Map<string, CheckDraft> }>(() => ({
  drafts: new Map(),
}));

export function useChecks({ isWatched = true } = {}): ChecksListing | undefined {
  return (
    useQuery({
      queryKey: CHECKS_KEY,
      queryFn: fetchListing,
      staleTime: 0,
      refetchInterval: isWatched && POLL_MS,
      structuralSharing: true,
    }).data ?? undefined
  );
}

async function fetchListing(): Promise<ChecksListing | null> {
  const known = queryClient.getQueryData<ChecksListing | null>(CHECKS_KEY) ?? null;
  return (await ask('checks', { known: known?.revision })) ?? known;
}

export async function editCheck(edit: { was?: string; check?: string }): Promise<void> {
  await ask('editCheck', edit);
  await queryClient.invalidateQueries({ queryKey: CHECKS_KEY });
}

export function setCheckDraft(key: string, draft: CheckDraft | undefined): void {
  useCheckDrafts.setState(({ drafts }) => ({ drafts: withEntry(drafts, key, draft) }));
}

/** The proxy keeps the results, so every tab shows the same ones. */
export function useCheckResults(connection: string): CheckResults | undefined {
  const isLinked = useBridge(({ link }) => link === 'open');
  const { data } = useQuery({
    queryKey: [...liveKey(connection), 'checks'],
    queryFn: () => ask('checkResults', { connection }),
    staleTime: 0,
    // An earlier answer may hold a pass that has been outdated since.
    gcTime: 0,
    structuralSharing: true,
  });
  // Without the proxy there is no server, so no result is current.
  return (isLinked ? data : undefined) ?? undefined;
}

function withEntry<Value>(
  map: Map<string, Value>,
  key: string,
  value: Value | undefined,
): Map<string, Value> {
  const changed = new Map(map);
  if (value === undefined) changed.delete(key);
  else changed.set(key, value);
  return changed;
}
