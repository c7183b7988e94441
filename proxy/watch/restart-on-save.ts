import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ConnectionState } from '@/lib/bridge/state';
import { stringAt, type JsonObject } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
import { removeBytecodeOf } from './bytecode';
import type { Activity } from './own-writes';
import { RepeatedStarts } from './repeated-starts';
import type { Watcher } from './watcher';

/** A file event may arrive shortly after the work that wrote the file has ended. */
const FILE_EVENT_LAG_MS = 100;

interface Owner {
  status: () => ConnectionState['status'];
  /** Resolves to true if the server is connected afterwards, with its tools listed. */
  restart: (saved: string[]) => Promise<boolean>;
  /** Whether the server's complete list lacks the tool. */
  isToolGone: (name: string | undefined) => boolean;
  callTool: (subject: string, params: JsonObject) => Promise<unknown>;
  onChange: () => void;
}

/** Restarts a server when its source is saved, and reruns the tool calls that the user chose. */
export class RestartOnSave {
  /** How many times the source was saved, even while the server was disconnected. */
  saves = 0;
  private readonly reruns = new Map<string, JsonObject>();
  private watcher: Watcher | undefined;
  private watched: string | undefined;
  private spec: ServerSpec | undefined;
  private hasViews = false;
  private readonly working: Record<Activity, number> = { start: 0, call: 0 };
  private readonly lastWorked: Record<Activity, number> = { start: -Infinity, call: -Infinity };
  /** The files that have changed since the last start. */
  private readonly changed = new Set<string>();
  private repeatedStarts: RepeatedStarts | undefined;
  private sharedWith: RestartOnSave | undefined;

  constructor(private readonly owner: Owner) {}

  get state(): Pick<ConnectionState, 'watch' | 'reruns'> {
    return { watch: this.watcher?.state, reruns: [...this.reruns.keys()] };
  }

  /** Watches the spec's source files, unless they are watched already. With no spec, stops watching. */
  async follow(spec: ServerSpec | undefined): Promise<void> {
    this.spec = spec;
    // Globs say themselves whether HTML is watched.
    const hasViews = this.hasViews && !spec?.watch;
    const watched = spec && JSON.stringify([spec.target, spec.cwd, spec.watch, hasViews]);
    if (watched === this.watched) return;
    this.watched = watched;
    const previous = this.watcher;
    this.watcher = undefined;
    await previous?.close();

    const sources =
      spec && spec.watch !== false
        ? (await import('./sources')).sourcesOf(spec, { hasViews })
        : undefined;
    const { Watcher } = sources ? await import('./watcher') : {};
    if (!sources || !Watcher || this.watched !== watched) return;
    this.watcher ??= new Watcher(sources, {
      activity: () => (['start', 'call'] as const).find((activity) => this.isBusyWith(activity)),
      onWrite: (path) => this.changed.add(path),
      holds: (path, isAddedOrDeleted) =>
        this.isBusyWith('start') && this.repeatedStarts?.hold(path, isAddedOrDeleted) === true,
      onSave: (paths) => void this.restart(paths),
      onChange: this.owner.onChange,
    });
  }

  /** From now on HTML is source too. For a server without a view, it is more likely a report. */
  async followViews(): Promise<void> {
    this.hasViews = true;
    await this.follow(this.spec);
  }

  /** Marks the time in which the server may write files: while it starts, or serves a call. */
  async during<T>(activity: Activity, work: Promise<T>): Promise<T> {
    if (this.sharedWith) return this.sharedWith.during(activity, work);
    if (activity === 'start') this.repeatedStarts?.noteStart();
    this.working[activity]++;
    try {
      return await work;
    } finally {
      this.working[activity]--;
      this.lastWorked[activity] = performance.now();
    }
  }

  /** For a second process of a server that `other` watches, whose writes are no saves either. */
  shareActivityWith(other: RestartOnSave): void {
    this.sharedWith = other;
  }

  /**
   * Call this before several starts in a row, and call the result after the last of them. A change
   * during a start then restarts the server only afterwards, and not if every start made it.
   */
  holdWritesOfStarts(): () => Promise<void> {
    const starts = (this.repeatedStarts = new RepeatedStarts());
    return async () => {
      await setTimeout(FILE_EVENT_LAG_MS);
      // A later series has started the server again, with whatever was saved.
      if (this.repeatedStarts !== starts) return;
      this.repeatedStarts = undefined;
      if (starts.saves.length > 0) await this.restart(starts.saves);
    };
  }

  /** Call this between two runs, when no process can write the old bytecode again. */
  dropStaleBytecode(): void {
    this.changed.forEach(removeBytecodeOf);
    this.changed.clear();
  }

  /** Undefined `params` turns off the rerun of this tool. */
  setRerun(subject: string, params: JsonObject | undefined): void {
    if (params) this.reruns.set(subject, params);
    else this.reruns.delete(subject);
    this.owner.onChange();
  }

  /** Keeps the latest params, so that a rerun repeats the tool's last call. */
  noteCall(subject: string, params: JsonObject | undefined): void {
    if (params && this.reruns.has(subject)) this.reruns.set(subject, params);
  }

  private isBusyWith(activity: Activity): boolean {
    const sinceMs = performance.now() - this.lastWorked[activity];
    return this.working[activity] > 0 || sinceMs < FILE_EVENT_LAG_MS;
  }

  private async restart(paths: string[]): Promise<void> {
    const saved = paths.map((path) => basename(path));
    this.saves++;
    if (this.owner.status() === 'Disconnected' || !(await this.owner.restart(saved))) return;
    // A tool that was removed or renamed has no box left to untick.
    for (const [subject, params] of this.reruns)
      if (this.owner.isToolGone(stringAt(params, 'name'))) this.setRerun(subject, undefined);
    await Promise.allSettled(
      Array.from(this.reruns, ([subject, params]) => this.owner.callTool(subject, params)),
    );
  }
}
