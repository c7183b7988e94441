import { basename } from 'node:path';
import type { ConnectionState } from '@/lib/bridge/state';
import type { JsonObject } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
import { removeBytecodeOf } from './bytecode';
import type { Activity } from './own-writes';
import type { Watcher } from './watcher';

/** A write is reported a little after the work that made it has ended. */
const BUSY_AFTERGLOW_MS = 100;

interface Owner {
  status: () => ConnectionState['status'];
  /** Resolves to true if it is then connected, with its tools listed. */
  restart: (saved: string[]) => Promise<boolean>;
  callTool: (subject: string, params: JsonObject) => Promise<unknown>;
  onChange: () => void;
}

/** Restarts a server when its source is saved, and runs again the tools that the user chose. */
export class RestartOnSave {
  private readonly reruns = new Map<string, JsonObject>();
  private watcher: Watcher | undefined;
  private watched: string | undefined;
  private readonly working: Record<Activity, number> = { start: 0, call: 0 };
  private readonly lastWorked: Record<Activity, number> = { start: -Infinity, call: -Infinity };
  /** The files that have changed since the last start. */
  private readonly changed = new Set<string>();

  constructor(private readonly owner: Owner) {}

  get state(): Pick<ConnectionState, 'watch' | 'reruns'> {
    return { watch: this.watcher?.state, reruns: [...this.reruns.keys()] };
  }

  /** Watches what the spec calls for, unless it does already. With none, stops. */
  async follow(spec: ServerSpec | undefined): Promise<void> {
    const watched = spec && JSON.stringify([spec.target, spec.cwd, spec.watch]);
    if (watched === this.watched) return;
    this.watched = watched;
    const previous = this.watcher;
    this.watcher = undefined;
    await previous?.close();

    const sources =
      spec && spec.watch !== false ? (await import('./sources')).sourcesOf(spec) : undefined;
    const { Watcher } = sources ? await import('./watcher') : {};
    if (!sources || !Watcher || this.watched !== watched) return;
    this.watcher ??= new Watcher(sources, {
      activity: () => (['start', 'call'] as const).find((activity) => this.isBusyWith(activity)),
      onWrite: (path) => this.changed.add(path),
      onSave: (paths) => void this.restart(paths.map((path) => basename(path))),
      onChange: this.owner.onChange,
    });
  }

  /** Marks the time in which the server may write files: while it starts, or serves a call. */
  async during<T>(activity: Activity, work: Promise<T>): Promise<T> {
    this.working[activity]++;
    try {
      return await work;
    } finally {
      this.working[activity]--;
      this.lastWorked[activity] = performance.now();
    }
  }

  /** To be called between two runs, when no process can write the old bytecode again. */
  dropStaleBytecode(): void {
    this.changed.forEach(removeBytecodeOf);
    this.changed.clear();
  }

  /** With no params, the tool is no longer run again. */
  setRerun(subject: string, params: JsonObject | undefined): void {
    if (params) this.reruns.set(subject, params);
    else this.reruns.delete(subject);
    this.owner.onChange();
  }

  /** A tool is run again as it was last run. */
  noteCall(subject: string, params: JsonObject | undefined): void {
    if (params && this.reruns.has(subject)) this.reruns.set(subject, params);
  }

  private isBusyWith(activity: Activity): boolean {
    const sinceMs = performance.now() - this.lastWorked[activity];
    return this.working[activity] > 0 || sinceMs < BUSY_AFTERGLOW_MS;
  }

  private async restart(saved: string[]): Promise<void> {
    if (this.owner.status() === 'Disconnected' || !(await this.owner.restart(saved))) return;
    await Promise.allSettled(
      Array.from(this.reruns, ([subject, params]) => this.owner.callTool(subject, params)),
    );
  }
}
