import type { RunVerdict } from './report';

const MAX_GROUPS_OF_A_STATUS = 10;
const MAX_CONVERSATIONS = 10;
const STATUS_ORDER = ['failed', 'error', 'passed'] as const;

/** Runs that ended in the same way. */
export interface RunGroup {
  /** The first of the runs. */
  verdict: RunVerdict;
  count: number;
  /** Those of the first few runs. */
  conversations: number[];
}

/** Failures come first, and the most common of them first. The rarest are left out if there are many. */
export function groupRuns(runs: readonly RunVerdict[]): RunGroup[] {
  const groups = new Map<string, RunGroup>();
  for (const verdict of runs) {
    const { status, turn, faults, diagnosis, conversation } = verdict;
    const key = JSON.stringify([
      status,
      turn,
      diagnosis?.cause,
      faults.map(({ message, mismatches }) => [message, mismatches]),
    ]);
    const group = groups.get(key) ?? { verdict, count: 0, conversations: [] };
    groups.set(key, group);
    if (group.count++ < MAX_CONVERSATIONS) group.conversations.push(conversation);
  }
  const byCount = [...groups.values()].sort((a, b) => b.count - a.count);
  return STATUS_ORDER.flatMap((status) =>
    byCount.filter(({ verdict }) => verdict.status === status).slice(0, MAX_GROUPS_OF_A_STATUS),
  );
}
