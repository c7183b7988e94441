import { execFile, spawn, type ChildProcessByStdio } from 'node:child_process';
import type { Writable } from 'node:stream';
import { promisify } from 'node:util';
import pidtree from 'pidtree';

const WINDOWS = process.platform === 'win32';

/** On POSIX a server leads a process group of its own, so that one signal reaches its children. */
export const TREE_SPAWN_OPTIONS = { detached: !WINDOWS, windowsHide: true };

/** A process and all that it has started. */
export class ProcessTree {
  private readonly watchdog;
  private descendants: number[] = [];

  constructor(private readonly root: number) {
    this.watchdog = WINDOWS ? undefined : startWatchdog(root);
  }

  /** Notes the descendants that have left the group, while their parents still lead to them. */
  async survey(): Promise<void> {
    if (!WINDOWS) this.descendants = await pidtree(this.root).catch(() => []);
  }

  async signal(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    if (WINDOWS) {
      await promisify(execFile)('taskkill', ['/pid', String(this.root), '/t', '/f']).catch(
        () => undefined,
      );
      return;
    }
    for (const pid of [-this.root, ...this.descendants]) {
      try {
        process.kill(pid, signal);
      } catch {
        // It is already gone.
      }
    }
  }

  /** Once the root has exited, ends whatever it left behind. */
  async sweep(): Promise<void> {
    // Windows finds a tree through its root, whose id may already belong to another program.
    if (WINDOWS) return;
    await this.signal('SIGKILL');
    this.watchdog?.stdin.end('\n');
  }
}

/** Kills the group if our end of its pipe closes without a word, as when we are killed outright. */
function startWatchdog(group: number): ChildProcessByStdio<Writable, null, null> {
  const watchdog = spawn('/bin/sh', ['-c', `read line || kill -KILL -${group}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => undefined).stdin.on('error', () => undefined);
  return watchdog;
}
