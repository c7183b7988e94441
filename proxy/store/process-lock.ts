import { setTimeout as delay } from 'node:timers/promises';
import { lockSync, unlockSync } from 'proper-lockfile';
import { codeOf } from '@/lib/errors';

const POLL_MS = 25;
/** A holder refreshes its lock every second. The lock of a killed holder is stale after 5 seconds. */
const OPTIONS = { stale: 5000, update: 1000, realpath: false, onCompromised: () => undefined };

/** Locks a file against other processes. Returns the unlock function, or undefined if it is locked. */
export function tryLock(file: string): (() => void) | undefined {
  // The library checks and removes a stale lock in two steps, so one process at a time may try.
  const unlockGuard = acquire(`${file}.guard`);
  const unlock = unlockGuard && acquire(file);
  unlockGuard?.();
  return unlock;
}

/** Runs `work` with the file locked, or without the lock after waiting `timeoutMs` for it. */
export async function withLock<T>(
  file: string,
  timeoutMs: number,
  work: () => Promise<T>,
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  let unlock;
  while (!(unlock = tryLock(file)) && performance.now() < deadline) await delay(POLL_MS);
  return work().finally(unlock);
}

function acquire(file: string): (() => void) | undefined {
  try {
    lockSync(file, OPTIONS);
  } catch (error) {
    // Any other error, such as a read-only folder, is reported when the file itself is written.
    if (codeOf(error) === 'ELOCKED') return undefined;
  }
  return () => {
    try {
      unlockSync(file, OPTIONS);
    } catch {
      // The lock was never made, or went stale while this process was suspended.
    }
  };
}
