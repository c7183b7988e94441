import { useQuery } from '@tanstack/react-query';
import type { StoredTrace } from '@/lib/bridge/state';
import { ask } from './bridge';
import { queryClient } from './query-client';
import { goToOpened } from './servers';

/** A host may start a tap at any time. */
const RELIST_MS = 1500;
const TRACES_KEY = ['traces'];

export function useTraces(): StoredTrace[] | undefined {
  return useQuery({
    queryKey: TRACES_KEY,
    queryFn: () => ask('traces', {}),
    staleTime: 0,
    refetchInterval: RELIST_MS,
    structuralSharing: true,
  }).data;
}

export async function openTrace(name: string): Promise<void> {
  goToOpened(await ask('openTrace', { name }));
}

export async function deleteTrace(name: string): Promise<void> {
  await ask('deleteTrace', { name });
  await queryClient.invalidateQueries({ queryKey: TRACES_KEY });
}

export async function exportTrace(
  connection: string,
  filter: string,
): Promise<{ file: Blob; events: number; masked: number }> {
  const id = await ask('beginExport', { connection, filter });
  const pieces: Blob[] = [];
  for (;;) {
    const { text, ...counts } = await ask('exportPiece', { id });
    if (text === undefined) return { file: new Blob(pieces), ...counts };
    pieces.push(new Blob([text]));
  }
}
