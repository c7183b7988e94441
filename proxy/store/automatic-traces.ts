import { statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_AUTOMATIC_TRACE_BYTES } from '@/lib/limits';
import { tracesFolder, writeState } from './state-folder';
import { isBeingWritten, markAsWriting } from './trace-writers';

/** The time, the writer's process id and a label. These names sort by age. */
export const AUTOMATIC_NAME = /^\d{8}T\d{6}Z-(\d+)-(\w+)\.jsonl$/;

/** Opens a new trace in the state folder, live until it is released, and prunes old traces. */
export function newAutomaticTrace<T>(
  home: string,
  { label, spared }: { label: string; spared?: string },
  open: (path: string) => T,
): T {
  const folder = tracesFolder(home);
  const stamp = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const path = join(folder, `${stamp}-${process.pid}-${label}.jsonl`);
  const opened = writeState(folder, () => {
    markAsWriting(path);
    return open(path);
  });
  // A failure to prune must not fail the connection. The next new trace prunes again.
  pruneAutomaticTraces(home, MAX_AUTOMATIC_TRACE_BYTES, spared).catch(() => undefined);
  return opened;
}

/** Oldest first. */
export async function automaticTraceNames(home: string): Promise<string[]> {
  const names = await readdir(tracesFolder(home)).catch(() => []);
  return names.filter((name) => AUTOMATIC_NAME.test(name)).sort();
}

/** Deletes automatic traces, oldest first, until they fit. Live traces and `spared` are kept. */
export async function pruneAutomaticTraces(
  home: string,
  maxBytes: number,
  spared?: string,
): Promise<void> {
  // There can be thousands of traces, and synchronous stats cost less than that many promises.
  const traces = (await automaticTraceNames(home))
    .map((name) => join(tracesFolder(home), name))
    .map((path) => ({ path, bytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0 }));
  let total = traces.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { path, bytes } of traces) {
    if (total <= maxBytes) return;
    if (path === spared || isBeingWritten(path)) continue;
    await deleteTrace(path);
    total -= bytes;
  }
}

/** Also deletes the lock file that a killed writer left. */
export async function deleteTrace(path: string): Promise<void> {
  for (const file of [path, `${path}.lock`]) await rm(file, { force: true });
}

export function newTraceId(): string {
  return crypto.randomUUID().slice(0, 8);
}
