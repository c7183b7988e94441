import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import type { ChecksListing, ConnectionState } from '@/lib/bridge/state';
import type { Verdict } from '@/lib/checks/report';
import { ask } from './bridge';
import { queryClient } from './query-client';

/** The file may be edited elsewhere at any time. */
const REREAD_MS = 2000;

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
    refetchInterval: isWatched && REREAD_MS,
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

/** How each check, given by its text, last went on the server that is running now. */
export function useVerdictOf(
  connection: ConnectionState,
): (check: string) => Verdict | 'running' | undefined {
  const { verdicts } = useVerdicts();
  return (check) => verdicts.get(verdictKey(connection, check));
}

/** One after the other, as on the command line. */
export async function runChecks(connection: ConnectionState, checks: string[]): Promise<void> {
  const note = (check: string, verdict: Verdict | 'running' | undefined): void => {
    useVerdicts.setState(({ verdicts }) => ({
      verdicts: withEntry(verdicts, verdictKey(connection, check), verdict),
    }));
  };
  for (const check of checks) note(check, undefined);
  for (const check of checks) {
    note(check, 'running');
    let verdict: Verdict | undefined;
    try {
      verdict = await ask('runCheck', { connection: connection.id, check });
    } finally {
      note(check, verdict);
    }
  }
}

/** A restart brings a new handshake, and may bring new code. */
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
