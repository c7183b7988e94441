const MAX_STEPS = 1_000_000;
const MAX_DEPTH = 600;

export class TooLargeError extends Error {}

/** Limits the work on two schemas, since references and unions multiply. */
export class Budget {
  private steps = 0;
  private depth = 0;

  /** Runs one step of a recursion. Throws a `TooLargeError` past the limit on steps or on depth. */
  step<T>(work: () => T): T {
    if (++this.steps > MAX_STEPS || ++this.depth > MAX_DEPTH) throw new TooLargeError();
    const result = work();
    this.depth--;
    return result;
  }
}
