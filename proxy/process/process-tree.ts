import { spawn, type ChildProcess, type ChildProcessByStdio } from 'node:child_process';
import type { Writable } from 'node:stream';
import pidtree from 'pidtree';
import { WindowsTree } from './windows/windows-tree';

/** A process and all that it has started. */
export interface ProcessTree {
  /** Call it before a stop. It notes the descendants while their parents still lead to them. */
  survey(): Promise<void>;
  signal(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>;
  /** Once the root has exited, ends whatever it left behind. */
  sweep(): Promise<void>;
}

/** Call it right after the spawn. Undefined if the process could not be started. */
export function treeOf(root: ChildProcess): ProcessTree | undefined {
  if (root.pid === undefined) return undefined;
  return process.platform === 'win32' ? new WindowsTree(root) : new ProcessGroup(root.pid);
}

class ProcessGroup implements ProcessTree {
  private readonly watchdog;
  /** Some of them may have left the group. */
  private descendants: number[] = [];

  constructor(private readonly root: number) {
    this.watchdog = startWatchdog(root);
  }

  async survey(): Promise<void> {
    this.descendants = await pidtree(this.root).catch(() => []);
  }

  signal(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    for (const pid of [-this.root, ...this.descendants]) {
      try {
        process.kill(pid, signal);
      } catch {
        // It is already gone.
      }
    }
    return Promise.resolve();
  }

  async sweep(): Promise<void> {
    await this.signal('SIGKILL');
    this.watchdog.stdin.end('\n');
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
