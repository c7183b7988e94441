import type { History } from '@/lib/history/history';
import type { RowWindow } from '@/lib/history/views';
import type { Row } from '@/lib/session/rows';
import { NumberColumn } from '@/lib/trace/columns';
import type { RowTest } from './operators';

const MIN_BURST_LENGTH = 5;
const MAX_GAP_IN_BURST_MS = 2000;
const ROWS_BETWEEN_CLOCK_READS = 16;

/** Notifications that follow each other among the matches. */
interface Burst {
  /** Its place among the matches. */
  start: number;
  count: number;
  size: number;
  hasOneMethod: boolean;
}

/** The rows of a growing History that pass a test, with bursts of notifications folded. */
export class FilteredRows {
  /** 1 for each row that passes, as far as they have been tested. */
  private readonly passes = new NumberColumn(Uint8Array);
  private readonly matches = new NumberColumn(Uint32Array);
  private readonly bursts: Burst[] = [];
  /** The notifications with which the matches end, however few. */
  private growing: Burst | undefined;
  private changesSeen: number;

  constructor(
    private readonly history: History,
    private readonly test: RowTest,
  ) {
    this.changesSeen = history.rows.changed.length;
  }

  /** Tests the rows that are new or have changed, while there is time. */
  catchUp(hasTime: () => boolean): void {
    this.retestChanged();
    for (let row = this.passes.length; row < this.history.rows.length; row++) {
      const passes = this.test(row);
      this.passes.push(Number(passes));
      if (passes) this.place(row);
      if (row % ROWS_BETWEEN_CLOCK_READS === 0 && !hasTime()) break;
    }
  }

  /** `unfolded` has the first rows of the bursts whose notifications are listed under them. */
  window(unfolded: ReadonlySet<number>, from: number | 'end', count: number): RowWindow {
    const isOpen = (burst: Burst): boolean => unfolded.has(this.matches.get(burst.start));
    const gain = (burst: Burst): number => (isOpen(burst) ? 1 : 1 - burst.count);
    const total = this.bursts.reduce((sum, burst) => sum + gain(burst), this.matches.length);
    const start = from === 'end' ? Math.max(0, total - count) : Math.min(from, total);

    const rows: Row[] = [];
    // How far a line's place is ahead of its match's, for the bursts before it.
    let shift = 0;
    let next = 0;
    for (let line = start; line < Math.min(total, start + count); line++) {
      let burst = this.bursts[next];
      for (; burst && burst.start + shift < line; burst = this.bursts[++next]) shift += gain(burst);
      if (burst && burst.start + shift === line) rows.push(this.rowFor(burst, isOpen(burst)));
      else rows.push(this.history.row(this.matches.get(line - shift)));
    }
    const searched = this.passes.length / this.history.rows.length;
    return { total, start, rows, ...(searched < 1 && { searched }) };
  }

  /** A row that is folded or left out is halfway between the lines before and after it. */
  lineOf(unfolded: ReadonlySet<number>, row: number): number {
    const rowAt = (line: number): number => this.window(unfolded, line, 1).rows[0]?.index ?? NaN;
    let [line, after] = [-1, this.window(unfolded, 0, 0).total];
    while (after - line > 1) {
      const middle = Math.floor((line + after) / 2);
      if (rowAt(middle) <= row) line = middle;
      else after = middle;
    }
    return line >= 0 && rowAt(line) === row ? line : line + 0.5;
  }

  private retestChanged(): void {
    const { changed } = this.history.rows;
    let earliest = Infinity;
    for (; this.changesSeen < changed.length; this.changesSeen++) {
      const row = changed.get(this.changesSeen);
      if (row >= this.passes.length) continue;
      const passes = Number(this.test(row));
      if (passes !== this.passes.get(row)) earliest = Math.min(earliest, row);
      this.passes.set(row, passes);
    }
    if (earliest < Infinity) this.placeAgainFrom(earliest);
  }

  private placeAgainFrom(earliest: number): void {
    const { matches, bursts } = this;
    let first = earliest;
    // A row that comes or goes may split or join the notifications before it.
    for (; matches.length > 0; matches.length--) {
      const last = matches.get(matches.length - 1);
      if (last < first && !this.isFoldable(last)) break;
      first = Math.min(first, last);
    }
    while ((bursts.at(-1)?.start ?? -1) >= matches.length) bursts.pop();
    this.growing = undefined;
    for (let row = first; row < this.passes.length; row++)
      if (this.passes.get(row)) this.place(row);
  }

  private place(row: number): void {
    const { rows, problems } = this.history;
    const before = this.matches.get(this.matches.length - 1);
    const start = this.matches.push(row);
    if (!this.isFoldable(row)) {
      this.growing = undefined;
      return;
    }
    // One that has a problem is not hidden among those that have none.
    const goesOn =
      rows.field(row, 'time') - rows.field(before, 'time') <= MAX_GAP_IN_BURST_MS &&
      problems.severityOf(row) === problems.severityOf(before);
    if (!goesOn || !this.growing) this.growing = { start, count: 0, size: 0, hasOneMethod: true };
    else this.growing.hasOneMethod &&= rows.field(row, 'method') === rows.field(before, 'method');
    this.growing.size += rows.field(row, 'size');
    if (++this.growing.count === MIN_BURST_LENGTH) this.bursts.push(this.growing);
  }

  private isFoldable(row: number): boolean {
    const { rows } = this.history;
    return rows.field(row, 'kind') === 'notification' && rows.field(row, 'from') === 'server';
  }

  private rowFor({ start, count, size, hasOneMethod }: Burst, isOpen: boolean): Row {
    const first = this.history.row(this.matches.get(start));
    const end = this.history.rows.field(this.matches.get(start + count - 1), 'time');
    const method = hasOneMethod ? first.method : 'notifications';
    return { ...first, method, size, duration: end - first.time, burst: { count, isOpen } };
  }
}
