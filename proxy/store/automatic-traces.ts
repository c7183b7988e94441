import { statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf } from '@/lib/errors';
import { MAX_AUTOMATIC_TRACE_BYTES } from '@/lib/limits';
import { writeState } from './state-folder';
import { Trace } from './trace';

// The name sorts by age, and tells which process may still be writing the file.
const AUTOMATIC_NAME = /^\d{8}T\d{6}Z-(\d+)-\w+\.jsonl$/;

/** The trace that the user named, or a new one in the state folder. Old ones there make room. */
export function traceFor(
  home: string,
  connection: string,
  named?: Trace,
  spared = named?.path,
): Trace {
  const trace = named ?? createAutomaticTrace(home, connection);
  // Housekeeping must not fail a connection; what is left is tried again at the next one.
  pruneAutomaticTraces(home, MAX_AUTOMATIC_TRACE_BYTES, spared).catch(() => undefined);
  return trace;
}

export function createAutomaticTrace(home: string, connection: string): Trace {
  const folder = join(home, 'traces');
  const stamp = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  return writeState(
    folder,
    () => new Trace(join(folder, `${stamp}-${process.pid}-${connection}.jsonl`)),
  );
}

/** Deletes automatic traces, oldest first, until they fit. One whose writer lives is kept. */
export async function pruneAutomaticTraces(
  home: string,
  maxBytes: number,
  spared?: string,
): Promise<void> {
  const folder = join(home, 'traces');
  const names = (await readdir(folder)).filter((name) => AUTOMATIC_NAME.test(name)).sort();
  // Each command leaves a trace, and thousands of promises would slow the next one down.
  const traces = names.map((name) => ({
    path: join(folder, name),
    writer: Number(AUTOMATIC_NAME.exec(name)?.[1]),
    bytes: statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0,
  }));
  let total = traces.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { path, writer, bytes } of traces) {
    if (total <= maxBytes) return;
    if (path === spared || isAlive(writer)) continue;
    await rm(path, { force: true });
    total -= bytes;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
