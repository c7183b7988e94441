import { statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { MAX_AUTOMATIC_TRACE_BYTES } from '@/lib/limits';
import { formatBytes, formatCount } from '@/lib/text/units';
import { excessTraces, totalBytes } from './excess-traces';
import { tracesFolder, writeState } from './state-folder';
import { isBeingWritten, markAsWriting } from './trace-writers';

/** The time, the writer's process id and a label, which is captured. These names sort by age. */
export const AUTOMATIC_NAME = /^\d{8}T\d{6}Z-\d+-(\w+)\.jsonl$/;

interface PruningOptions {
  spared?: string;
  /** Tells the user what is deleted. */
  announce: (message: string) => void;
}

/** Opens a new trace in the state folder, live until it is released, and prunes old traces. */
export function newAutomaticTrace<T>(
  home: string,
  { label, ...pruning }: { label: string } & PruningOptions,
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
  pruneAutomaticTraces(home, MAX_AUTOMATIC_TRACE_BYTES, pruning).catch(() => undefined);
  return opened;
}

/** Oldest first. */
export async function automaticTraceNames(home: string): Promise<string[]> {
  const names = await readdir(tracesFolder(home)).catch(() => []);
  return names.filter((name) => AUTOMATIC_NAME.test(name)).sort();
}

/** Deletes old automatic traces, so that all fit. Live traces and `spared` are kept. */
export async function pruneAutomaticTraces(
  home: string,
  maxBytes: number,
  { spared, announce }: Partial<PruningOptions> = {},
): Promise<void> {
  const folder = tracesFolder(home);
  // There can be thousands of traces, and synchronous stats cost less than that many promises.
  const traces = (await automaticTraceNames(home))
    .map((name) => join(folder, name))
    .map((path) => ({ path, bytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0 }));
  const excess = excessTraces(traces, maxBytes, (path) => path === spared || isBeingWritten(path));
  if (excess.length === 0) return;
  // This comes first, because a short command may exit before the last file is deleted.
  announce?.(
    msg`Deleting ${formatCount(excess.length, 'old trace')} (${formatBytes(totalBytes(excess))}), because ${folder} is over its size limit. To keep a trace, export it or record it with --trace.`,
  );
  for (const { path } of excess) await deleteTrace(path);
}

/** Also deletes the lock file that a killed writer left. */
export async function deleteTrace(path: string): Promise<void> {
  for (const file of [path, `${path}.lock`]) await rm(file, { force: true });
}

export function newTraceId(): string {
  // The id is no secret, and loading `crypto` for it would slow each start.
  return Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, '0');
}
