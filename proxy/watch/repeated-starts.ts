import { dirname } from 'node:path';

/**
 * Tells a server's own writes from the user's saves over several starts in a row, such as those of
 * Run all: a file that changes during every start is the server's.
 */
export class RepeatedStarts {
  /** For each start, the paths that changed, and the folders that gained or lost a file. */
  private readonly starts: Set<string>[] = [];
  /** By path, the keys under which each change counts. */
  private readonly held = new Map<string, string[]>();

  /** The held changes that did not recur in every start. One start alone shows no pattern. */
  get saves(): string[] {
    const isOwn = (keys: string[]): boolean =>
      this.starts.length > 1 && isInEach(this.starts, keys);
    return [...this.held].filter(([, keys]) => !isOwn(keys)).map(([path]) => path);
  }

  noteStart(): void {
    this.starts.push(new Set());
  }

  /** Holds a change if it may be the server's. Files that come and go may differ in their names. */
  hold(path: string, isAddedOrDeleted: boolean): boolean {
    const keys = isAddedOrDeleted ? [path, dirname(path)] : [path];
    const current = this.starts.at(-1);
    if (!current || !isInEach(this.starts.slice(0, -1), keys)) return false;
    for (const key of keys) current.add(key);
    if (isAddedOrDeleted || !this.held.has(path)) this.held.set(path, keys);
    return true;
  }
}

function isInEach(starts: Set<string>[], keys: string[]): boolean {
  return starts.every((changed) => keys.some((key) => changed.has(key)));
}
