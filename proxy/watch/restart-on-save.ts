import type { ConnectionState } from '@/lib/bridge/state';
import type { JsonObject } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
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
  private working = 0;
  private lastWorked = -Infinity;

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
      isServerBusy: () =>
        this.working > 0 || performance.now() - this.lastWorked < BUSY_AFTERGLOW_MS,
      onSave: (names) => void this.restart(names),
      onChange: this.owner.onChange,
    });
  }

  /** Marks the time in which the server may write files: while it starts, or serves a call. */
  async during<T>(work: Promise<T>): Promise<T> {
    this.working++;
    try {
      return await work;
    } finally {
      this.working--;
      this.lastWorked = performance.now();
    }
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

  private async restart(saved: string[]): Promise<void> {
    if (this.owner.status() === 'Disconnected' || !(await this.owner.restart(saved))) return;
    await Promise.allSettled(
      Array.from(this.reruns, ([subject, params]) => this.owner.callTool(subject, params)),
    );
  }
}
