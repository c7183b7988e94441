import { dirname } from 'node:path';

/** What a server may be doing when it writes a file. */
export type Activity = 'start' | 'call';

/**
 * How long to delay the restart, indexed by how many times in a row a file changed while the server
 * was busy. The delays grow, so that a user's next save is likely to find the server idle.
 */
const DELAYS_MS = [0, 0, 1000, 2000, 4000];
const FIRST_DELAYED_ROUND = DELAYS_MS.findIndex((ms) => ms > 0);

export function isViewFile(path: string): boolean {
  return /\.html?$/i.test(path);
}

/**
 * Tells a server's own writes from the user's saves. File events do not name the writer, so this
 * uses timing: a change while the server is idle is the user's, and a change that recurs after
 * every restart is the server's.
 */
export class OwnWrites {
  /** Counts by path. Files created during a start count by folder, since their names may differ. */
  private readonly rounds = new Map<string, number>();
  private readonly countedSinceRestart = new Set<string>();

  /** How long to wait before the restart. Undefined if the server wrote the file. */
  delayFor(path: string, isNew: boolean, activity: Activity | undefined): number | undefined {
    if (!activity) {
      this.rounds.delete(path);
      // A bundler writes a view once after each save, and so during the start that the save caused.
      for (const [file, round] of this.rounds)
        if (isViewFile(file) && round < FIRST_DELAYED_ROUND) this.rounds.delete(file);
      return 0;
    }
    if (isNew && activity === 'call') {
      this.rounds.set(path, DELAYS_MS.length);
      return undefined;
    }
    const round = isNew ? this.count(dirname(path), FIRST_DELAYED_ROUND) : this.count(path, 0);
    this.rounds.set(path, round);
    this.countedSinceRestart.add(path);
    return DELAYS_MS[round];
  }

  noteRestart(): void {
    this.countedSinceRestart.clear();
  }

  private count(key: string, first: number): number {
    const before = this.rounds.get(key);
    const step = this.countedSinceRestart.has(key) ? 0 : 1;
    const round = before === undefined ? first : before + step;
    this.rounds.set(key, round);
    this.countedSinceRestart.add(key);
    return round;
  }
}
