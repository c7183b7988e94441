import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf } from '@/lib/errors';
import { statsOf } from '@/proxy/io/file-stats';
import { PRIVATE_FILE } from './state-folder';

/** A lock is empty only while it is being written, unless a full disk or a kill cut that short. */
const WRITING_MS = 5000;
const POLL_MS = 25;

const held = new Set<string>();
process.on('exit', () => {
  for (const lock of held) rmSync(lock, { force: true });
});

/** A file beside another, with the id of the process that has that one. It ends with the process. */
export class ProcessLock {
  private readonly path: string;

  constructor(file: string) {
    this.path = `${file}.lock`;
  }

  /** The id of the live process that has it. */
  holder(): number | undefined {
    try {
      const pid = Number(readFileSync(this.path, 'utf8'));
      return isAlive(pid) ? pid : undefined;
    } catch {
      return undefined;
    }
  }

  /** False only if it is taken. Any other failure is the file's too, and is reported for that. */
  take(): boolean {
    try {
      if (this.isAbandoned()) rmSync(this.path, { force: true });
      writeFileSync(this.path, String(process.pid), { flag: 'wx', mode: PRIVATE_FILE });
      held.add(this.path);
      return true;
    } catch (error) {
      return codeOf(error) !== 'EEXIST';
    }
  }

  /** Waits for its turn, but no longer than `patienceMs`, and has the lock during the work. */
  async during<T>(work: () => Promise<T>, patienceMs: number): Promise<T> {
    const deadline = performance.now() + patienceMs;
    while (!this.take()) {
      if (performance.now() > deadline) return work();
      await delay(POLL_MS);
    }
    try {
      return await work();
    } finally {
      if (held.delete(this.path)) rmSync(this.path, { force: true });
    }
  }

  private isAbandoned(): boolean {
    const stats = statsOf(this.path);
    if (!stats) return false;
    return stats.size === 0 ? Date.now() - stats.mtimeMs > WRITING_MS : this.holder() === undefined;
  }
}

export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
