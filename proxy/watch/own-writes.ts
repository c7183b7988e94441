/** So many restarts in a row, each brought on by one file during the one before, are a loop. */
const LOOP_LENGTH = 3;

/**
 * Tells a server's own writes from the user's saves. Nothing says who wrote a file, so it goes by
 * timing: a change while the server is idle is always the user's.
 */
export class OwnWrites {
  private readonly busyChanges = new Map<string, number>();

  isOwn(path: string, { isNew, isServerBusy }: { isNew: boolean; isServerBusy: boolean }): boolean {
    if (!isServerBusy) {
      this.busyChanges.delete(path);
      return false;
    }
    const count = isNew ? LOOP_LENGTH : (this.busyChanges.get(path) ?? 0) + 1;
    this.busyChanges.set(path, count);
    return count >= LOOP_LENGTH;
  }
}
