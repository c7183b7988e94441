import { useQuery } from '@tanstack/react-query';
import { EXPORT_PATH } from '@/lib/bridge/address';
import type { ExportOutcome } from '@/lib/bridge/contract';
import type { ExportChoices } from '@/lib/bridge/export';
import type { StoredTrace } from '@/lib/bridge/state';
import { ask, post } from './bridge';
import { queryClient } from './query-client';
import { goToOpened } from './servers';

/** The list is polled, because a host may start a tap at any time. */
const POLL_MS = 1500;
const TRACES_KEY = ['traces'];
const MAX_OUTCOME_BYTES = 10_000;

export function useTraces(): StoredTrace[] | undefined {
  return useQuery({
    queryKey: TRACES_KEY,
    queryFn: () => ask('traces', {}),
    staleTime: 0,
    refetchInterval: POLL_MS,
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
  choices: ExportChoices,
): Promise<{ file: Blob; events: number; masked: number }> {
  const body = await post(EXPORT_PATH, { connection }, JSON.stringify(choices));
  const tail = await body.slice(-MAX_OUTCOME_BYTES).text();
  const lastLine = tail.slice(tail.lastIndexOf('\n'));
  const outcome = JSON.parse(lastLine) as ExportOutcome;
  if ('error' in outcome) throw new Error(outcome.error);
  return { file: body.slice(0, -lastLine.length), ...outcome };
}
