import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { codeOf } from '@/lib/errors';
import { statsOf } from '@/proxy/io/file-stats';
import { tryLock } from './process-lock';
import { PRIVATE_FILE } from './state-folder';

// While a trace is recorded, FILE.lock holds its writer's process id. Unlike a lock that expires,
// this stays valid while the writer is suspended, and is void as soon as the writer is killed.

const ownTraces = new Set<string>();
process.on('exit', () => {
  ownTraces.forEach(releaseTrace);
});

export function isBeingWritten(path: string): boolean {
  try {
    const pid = Number(readFileSync(`${path}.lock`, 'utf8'));
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Claims a named trace for this process. If another process has it, claims a path beside it. */
export function claimTrace(path: string): string {
  if (ownTraces.has(path) || statsOf(path)?.isFile() === false) return path;
  const unlock = tryLock(`${path}.claim`);
  const isFree = unlock !== undefined && !isBeingWritten(path);
  if (isFree) markAsWriting(path);
  unlock?.();
  return isFree ? path : claimTrace(path.replace(/(?:\.jsonl)?$/i, `-${process.pid}.jsonl`));
}

export function markAsWriting(path: string): void {
  try {
    // Removed first, so that a symbolic link in a shared folder is not followed.
    rmSync(`${path}.lock`, { force: true });
    writeFileSync(`${path}.lock`, String(process.pid), { flag: 'wx', mode: PRIVATE_FILE });
    ownTraces.add(path);
  } catch {
    // Writing the trace fails for the same reason, and reports it.
  }
}

export function releaseTrace(path: string): void {
  try {
    if (ownTraces.delete(path)) rmSync(`${path}.lock`);
  } catch {
    // The file is gone already, or is void once this process exits.
  }
}
