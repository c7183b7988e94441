import { countWhile } from '@/lib/binary-search';
import { NumberColumn } from '@/lib/trace/columns';

/** Consecutive matching rows that one line stands for. */
export interface Burst {
  /** The place of its first row among the matching rows. */
  start: number;
  count: number;
  size: number;
  hasOneMethod: boolean;
}

/** The bursts of a view, in order. They are columns, because each call may bring one. */
export class Bursts {
  length = 0;
  private readonly starts = new NumberColumn(Uint32Array);
  private readonly counts = new NumberColumn(Uint32Array);
  private readonly sizes = new NumberColumn(Float64Array);
  private readonly haveOneMethod = new NumberColumn(Uint8Array);
  /** For each burst, the lines that it and the earlier bursts save when all are folded. */
  private readonly savedLines = new NumberColumn(Uint32Array);

  get(index: number): Burst {
    return {
      start: this.starts.get(index),
      count: this.counts.get(index),
      size: this.sizes.get(index),
      hasOneMethod: this.haveOneMethod.get(index) === 1,
    };
  }

  /** Adds a burst at the end, or updates the last one if that has the same start. */
  put({ start, count, size, hasOneMethod }: Burst): void {
    if (this.length === 0 || this.starts.get(this.length - 1) !== start) this.length++;
    const index = this.length - 1;
    this.starts.set(index, start);
    this.counts.set(index, count);
    this.sizes.set(index, size);
    this.haveOneMethod.set(index, Number(hasOneMethod));
    this.savedLines.set(index, this.linesSavedBefore(index) + count - 1);
  }

  dropFrom(start: number): void {
    this.length = this.countWhile((first) => first < start);
  }

  linesSavedBefore(index: number): number {
    return index === 0 ? 0 : this.savedLines.get(index - 1);
  }

  /** A binary search. `holds` must be true of the first bursts, and false of all the others. */
  countWhile(holds: (start: number, index: number) => boolean): number {
    return countWhile(this.length, (index) => holds(this.starts.get(index), index));
  }
}
