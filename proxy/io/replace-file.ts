import { writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { codeOf } from '@/lib/errors';

/** Windows gives these errors while another program, such as a virus scanner, has the file open. */
const IN_USE = new Set<unknown>(['EPERM', 'EBUSY']);
const ATTEMPTS = 10;
const PAUSE_MS = 30;

/** Replaces the file atomically, or throws and leaves it unchanged. */
export function replaceFile(path: string, text: string, mode?: number): void {
  for (let attempt = 1; ; attempt++) {
    try {
      // The library's own write does not notice when a full disk cuts it short.
      writeFileAtomic.sync(path, '', {
        mode,
        tmpfileCreated(temporary) {
          writeFileSync(temporary, text);
        },
      });
      return;
    } catch (error) {
      if (attempt === ATTEMPTS || !isInUse(error)) throw error;
      pauseThread(PAUSE_MS);
    }
  }
}

export function isInUse(error: unknown): boolean {
  return IN_USE.has(codeOf(error));
}

export function pauseThread(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
