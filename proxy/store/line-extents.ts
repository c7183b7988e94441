import { NumberColumn } from '@/lib/trace/columns';

/** Only one start in this many is stored. The others follow from the lengths. */
const LINES_PER_START = 16;

/** Where each line of a file starts, and its length without the line feed. Both are in bytes. */
export class LineExtents {
  /** Where the next line will start. */
  end = 0;
  private readonly starts = new NumberColumn(Float64Array);
  private readonly lengths = new NumberColumn(Uint32Array);

  get count(): number {
    return this.lengths.length;
  }

  /** Returns the line's position. */
  push(length: number): number {
    const position = this.lengths.push(length);
    if (position % LINES_PER_START === 0) this.starts.set(position / LINES_PER_START, this.end);
    this.end += length + 1;
    return position;
  }

  lengthOf(position: number): number {
    return this.lengths.get(position);
  }

  startOf(position: number): number {
    if (position >= this.count) return this.end;
    const first = position - (position % LINES_PER_START);
    let start = this.starts.get(first / LINES_PER_START);
    for (let line = first; line < position; line++) start += this.lengthOf(line) + 1;
    return start;
  }

  /** Gives new lengths to the last lines. */
  replaceLast(lengths: readonly number[]): void {
    const first = this.count - lengths.length;
    this.end = this.startOf(first);
    this.lengths.length = first;
    for (const length of lengths) this.push(length);
  }
}
