import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { isInUse, pauseThread, replaceFile } from '@/proxy/io/replace-file';
import { takeLock, type Lock } from './process-lock';

/** Long enough for the lock of a killed process to go stale. */
const LOCK_TIMEOUT_MS = 12_000;
const MAX_PAUSE_MS = 10;
const MAX_REFUSALS = 20;

/**
 * Replaces a file by the text that `edit` makes of it, while no other process does the same.
 * `edit` must read the file itself, and may be called again. Nothing is written without the lock.
 */
export function changeFile(path: string, edit: () => string, mode?: number): void {
  // The suffix keeps this lock apart from those that are held for long, as while a token is renewed.
  const lockName = `${existsSync(path) ? realpathSync(path) : resolve(path)}.change`;
  const deadline = performance.now() + LOCK_TIMEOUT_MS;
  for (let lock; (lock = waitForLock(lockName, deadline));) {
    try {
      const text = edit();
      // If this process was suspended for long, another has taken the lock and changed the file.
      if (!lock.renew()) continue;
      replaceFile(path, text, mode);
      return;
    } finally {
      lock.release();
    }
  }
  throw new InputError(
    msg`Another mcp-inspect keeps ${resolve(path)} locked, so nothing was changed. Try again.`,
  );
}

/** Blocks the thread, since a change holds the lock for only a few milliseconds. */
function waitForLock(name: string, deadline: number): Lock | undefined {
  let refusals = 0;
  while (performance.now() < deadline) {
    try {
      const lock = takeLock(name);
      if (lock) return lock;
      refusals = 0;
    } catch (error) {
      // Windows refuses to create a lock while the previous one is still being deleted.
      if (!isInUse(error) || ++refusals === MAX_REFUSALS) throw error;
    }
    pauseThread(Math.random() * MAX_PAUSE_MS);
  }
  return undefined;
}
