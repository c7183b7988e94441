import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import type { ChecksListing, ConnectionState } from '@/lib/bridge/state';
import type { Verdict } from '@/lib/checks/report';
import { ask } from './bridge';
import { queryClient } from './query-client';

/** The checks file is polled, because it may be edited elsewhere at any time. */
const POLL_MS = 2000;

const CHECKS_QUERY = { queryKey: ['checks'], queryFn: () => ask('checks', {}), staleTime: 0 };

/** An edit that is not saved yet. `was` is the check as it was listed when the edit began. */
export interface CheckDraft {
  was: string | undefined;
  text: string;
}

export const useCheckDrafts = create<{ drafts: Map<string, CheckDraft> }>(() => ({
  drafts: new Map(),
}));

const useVerdicts = create<{ verdicts: Map<string, Verdict | 'running'> }>(() => ({
  verdicts: new Map(),
}));

export function useChecks({ isWatched = true } = {}): ChecksListing | undefined {
  return useQuery({
    ...CHECKS_QUERY,
    refetchInterval: isWatched && POLL_MS,
    structuralSharing: true,
  }).data;
}

export async function editCheck(edit: { was?: string; check?: string }): Promise<void> {
  await ask('editCheck', edit);
  await queryClient.invalidateQueries({ queryKey: CHECKS_QUERY.queryKey });
}

export function setCheckDraft(key: string, draft: CheckDraft | undefined): void {
  useCheckDrafts.setState(({ drafts }) => ({ drafts: withEntry(drafts, key, draft) }));
}

/** Returns a lookup from a check's text to its latest verdict since the server last started. */
export function useVerdictOf(
  connection: ConnectionState,
): (check: string) => Verdict | 'running' | undefined {
  const { verdicts } = useVerdicts();
  return (check) => verdicts.get(verdictKey(connection, check));
}

/** Runs the checks one at a time, as the command line does. */
export async function runChecks(connection: ConnectionState, checks: string[]): Promise<void> {
  const setVerdict = (check: string, verdict: Verdict | 'running' | undefined): void => {
    useVerdicts.setState(({ verdicts }) => ({
      verdicts: withEntry(verdicts, verdictKey(connection, check), verdict),
    }));
  };
  for (const check of checks) setVerdict(check, undefined);
  for (const check of checks) {
    setVerdict(check, 'running');
    let verdict: Verdict | undefined;
    try {
      verdict = await ask('runCheck', { connection: connection.id, check });
    } finally {
      setVerdict(check, verdict);
    }
  }
}

/** The key includes the handshake, because after a restart the server's code may differ. */
function verdictKey({ id, handshake }: ConnectionState, check: string): string {
  return JSON.stringify([id, handshake?.response.event, check]);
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
