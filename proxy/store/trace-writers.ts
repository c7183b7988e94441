import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { codeOf } from '@/lib/errors';
import { PRIVATE_FILE } from './state-folder';

// An automatic trace has its writer's process id in its name, and a named one in a lock file beside it.

/** The name sorts by age. Its parts are the time, the writer and a label. */
export const AUTOMATIC_NAME = /^\d{8}T\d{6}Z-(\d+)-(\w+)\.jsonl$/;

export function isBeingWritten(path: string): boolean {
  return [AUTOMATIC_NAME.exec(basename(path))?.[1], lockHolder(path)].some((pid) =>
    isAlive(Number(pid)),
  );
}

/** Takes a named trace until this process exits. If another has it, returns a path beside it. */
export function claimTrace(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return path;
  const holder = lockHolder(path);
  if (holder === String(process.pid)) return path;
  // An empty lock is one that is being written this moment.
  if (holder && !isAlive(Number(holder))) rmSync(lockOf(path), { force: true });
  try {
    writeFileSync(lockOf(path), String(process.pid), { flag: 'wx', mode: PRIVATE_FILE });
    process.on('exit', () => {
      rmSync(lockOf(path), { force: true });
    });
  } catch (error) {
    // Any other failure is the trace's own too, and is reported when that is opened.
    if (codeOf(error) === 'EEXIST')
      return claimTrace(path.replace(/(?:\.jsonl)?$/i, `-${process.pid}.jsonl`));
  }
  return path;
}

function lockOf(path: string): string {
  return `${path}.lock`;
}

function lockHolder(path: string): string | undefined {
  try {
    return readFileSync(lockOf(path), 'utf8');
  } catch {
    return undefined;
  }
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
