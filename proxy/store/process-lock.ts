import { statSync, utimesSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { lockSync, unlockSync } from 'proper-lockfile';
import { codeOf } from '@/lib/errors';

const POLL_MS = 25;
/** A holder refreshes its lock every second. The lock of a killed holder is stale after 5 seconds. */
const OPTIONS = { stale: 5000, update: 1000, realpath: false, onCompromised: () => undefined };

/** A lock for synchronous work, during which no timer can refresh it. */
export interface Lock {
  /** Refreshes the lock. Returns false if it went stale, and another process has taken it. */
  renew(): boolean;
  release(): void;
}

/** Returns undefined if the file is locked. Throws if no lock can be made, as in a read-only folder. */
export function takeLock(file: string): Lock | undefined {
  if (!acquireGuarded(file)) return undefined;
  const folder = `${file}.lock`;
  const stamp = (): number | undefined => statSync(folder, { throwIfNoEntry: false })?.mtimeMs;
  let ownStamp = stamp();
  return {
    renew() {
      if (stamp() !== ownStamp) return false;
      utimesSync(folder, new Date(), new Date());
      ownStamp = stamp();
      return true;
    },
    release() {
      if (stamp() === ownStamp) release(file);
    },
  };
}

/** Locks a file against other processes. Returns the unlock function, or undefined if it is locked. */
export function tryLock(file: string): (() => void) | undefined {
  try {
    if (!acquireGuarded(file)) return undefined;
  } catch {
    // An error such as a read-only folder is reported when the file itself is written.
  }
  return () => {
    release(file);
  };
}

/**
 * Runs `work` with the file locked, or without the lock after waiting `timeoutMs` for it. So this
 * only avoids doing work twice. To change a file without losing a write, use `changeFile`.
 */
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

/** The library checks and removes a stale lock in two steps, so one process at a time may try. */
function acquireGuarded(file: string): boolean {
  const guard = `${file}.guard`;
  if (!acquire(guard)) return false;
  try {
    return acquire(file);
  } finally {
    release(guard);
  }
}

function acquire(file: string): boolean {
  try {
    lockSync(file, OPTIONS);
    return true;
  } catch (error) {
    if (codeOf(error) === 'ELOCKED') return false;
    throw error;
  }
}

function release(file: string): void {
  try {
    unlockSync(file, OPTIONS);
  } catch {
    // The lock was never made, or went stale while this process was suspended.
  }
}
