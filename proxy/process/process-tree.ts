import { spawn, type ChildProcess, type ChildProcessByStdio } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import pidtree from 'pidtree';
import { knownDescendants } from './children';
import { DetachedDescendants } from './detached-descendants';
import { WindowsTree } from './windows/windows-tree';

/** A process and its descendants. */
export interface ProcessTree {
  /** Lists the descendants. Call this before stopping, while their parents still exist. */
  survey(): Promise<void>;
  signal(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>;
  /** Kills the remaining descendants, after the root has exited. */
  sweep(): Promise<void>;
}

/** Call it right after the spawn. Undefined if the process could not be started. */
export function treeOf(root: ChildProcess): ProcessTree | undefined {
  if (root.pid === undefined) return undefined;
  return process.platform === 'win32'
    ? new WindowsTree(root)
    : new ProcessGroup(root.pid, root.stdout);
}

class ProcessGroup implements ProcessTree {
  private readonly watchdog;
  /** Tracked separately, because a descendant may have left the process group. */
  private descendants: number[] = [];
  private readonly detached: DetachedDescendants;

  constructor(
    private readonly root: number,
    output: Readable | null,
  ) {
    this.watchdog = startWatchdog(root);
    this.detached = new DetachedDescendants(root);
    output?.on('data', () => {
      this.detached.surveySoon();
    });
  }

  async survey(): Promise<void> {
    this.descendants = knownDescendants(this.root) ?? (await pidtree(this.root).catch(() => []));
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
    await this.detached.kill();
    this.watchdog.stdin.end('\n');
  }
}

/** Kills the group if our end of the pipe closes before we write a line, as when we get SIGKILL. */
function startWatchdog(group: number): ChildProcessByStdio<Writable, null, null> {
  const watchdog = spawn('/bin/sh', ['-c', `read line || kill -KILL -${group}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => undefined).stdin.on('error', () => undefined);
  return watchdog;
}
