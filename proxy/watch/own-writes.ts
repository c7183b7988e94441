import { dirname } from 'node:path';

/** What a server may be doing when it writes a file. */
export type Activity = 'start' | 'call';

/**
 * How long to hold the restart for a file that changes while the server is busy, by the number of
 * times in a row that it has. The pauses grow, so that a user's next save falls into one.
 */
const HOLDS_MS = [0, 0, 1000, 2000, 4000];
const FIRST_DOUBTFUL = HOLDS_MS.findIndex((ms) => ms > 0);

/**
 * Tells a server's own writes from the user's saves. Nothing says who wrote a file, so it goes by
 * timing: a change while the server is idle is the user's, and one that every restart brings on again
 * is the server's.
 */
export class OwnWrites {
  /** By path, and for files that appear during a start by their folder, since each may have a new name. */
  private readonly rounds = new Map<string, number>();
  private readonly countedSinceRestart = new Set<string>();

  /** How long to wait before the restart. Undefined if the server wrote the file. */
  holdFor(path: string, isNew: boolean, activity: Activity | undefined): number | undefined {
    if (!activity) {
      this.rounds.delete(path);
      return 0;
    }
    if (isNew && activity === 'call') {
      this.rounds.set(path, HOLDS_MS.length);
      return undefined;
    }
    const round = isNew ? this.count(dirname(path), FIRST_DOUBTFUL) : this.count(path, 0);
    this.rounds.set(path, round);
    this.countedSinceRestart.add(path);
    return HOLDS_MS[round];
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
