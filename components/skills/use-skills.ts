import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { liveKey, queryClient } from '@/components/state/query-client';
import { useItems } from '@/components/state/trace-queries';
import type { ConnectionState } from '@/lib/bridge/state';
import { parseJson } from '@/lib/json/text';
import { readItems, type Item } from '@/lib/protocol/items';
import type { SkillOutcome, SkillVerdict } from '@/lib/skills/verdict';

export interface Skills {
  /** The listed skills, then those that only `skills/get` gave. Undefined during the first load. */
  items: Item[] | undefined;
  unlisted: Item[];
  outcomes: Map<string, SkillOutcome>;
  isVerifying: boolean;
}

function outcomesKey(connection: string): string[] {
  return [...liveKey(connection), 'skills'];
}

export function useSkills(connection: ConnectionState): Skills {
  const listed = useItems(connection, 'skills');
  const { data } = useQuery({
    queryKey: outcomesKey(connection.id),
    queryFn: () => ask('skillOutcomes', { connection: connection.id }),
  });
  const entries = data?.unlisted ?? '[]';
  const unlisted = useMemo(() => readItems('skills', [{ skills: parseJson(entries) }]), [entries]);
  return {
    items: useMemo(() => listed && [...listed, ...unlisted], [listed, unlisted]),
    unlisted,
    outcomes: useMemo(() => new Map(data?.outcomes), [data]),
    isVerifying: data?.isVerifying ?? false,
  };
}

/** Null for a skill that the latest run has not given. */
export function useSkillVerdict(connection: string, uri: string): SkillVerdict | null | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'skill', uri],
    queryFn: () => ask('skillVerdict', { connection, uri }),
    structuralSharing: true,
  }).data;
}

/** Verifies one skill, or all. */
export function verifySkills(connection: string, uri?: string): void {
  void ask('verifySkills', { connection, uri })
    .catch(showNotice)
    .then(() => queryClient.invalidateQueries({ queryKey: outcomesKey(connection) }));
}
