import { countWhile } from '@/lib/binary-search';

/** Finds the line and the column of any number of offsets in a text. Both count from 1. */
export class LineIndex {
  private readonly starts: number[];

  constructor(text: string) {
    this.starts = [
      0,
      ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
  }

  lineAt(offset: number): number {
    return countWhile(this.starts.length, (line) => (this.starts[line] ?? 0) <= offset);
  }

  columnAt(offset: number): number {
    return offset - (this.starts[this.lineAt(offset) - 1] ?? 0) + 1;
  }
}
