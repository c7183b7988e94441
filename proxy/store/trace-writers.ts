import { basename } from 'node:path';
import { statsOf } from '@/proxy/io/file-stats';
import { isAlive, ProcessLock } from './process-lock';

// An automatic trace has its writer's process id in its name, and a named one in a lock file beside it.

/** The name sorts by age. Its parts are the time, the writer and a label. */
export const AUTOMATIC_NAME = /^\d{8}T\d{6}Z-(\d+)-(\w+)\.jsonl$/;

export function isBeingWritten(path: string): boolean {
  const writer = AUTOMATIC_NAME.exec(basename(path))?.[1];
  return isAlive(Number(writer)) || new ProcessLock(path).holder() !== undefined;
}

/** Takes a named trace until this process exits. If another has it, returns a path beside it. */
export function claimTrace(path: string): string {
  if (statsOf(path)?.isFile() === false) return path;
  const lock = new ProcessLock(path);
  if (lock.holder() === process.pid || lock.take()) return path;
  return claimTrace(path.replace(/(?:\.jsonl)?$/i, `-${process.pid}.jsonl`));
}
