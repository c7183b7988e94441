import type { History } from '@/lib/history/history';
import type { RowWindow } from '@/lib/history/views';
import type { Row } from '@/lib/session/rows';
import { NumberColumn } from '@/lib/trace/columns';
import type { RowTest } from './operators';

const MIN_BURST_LENGTH = 5;
const MAX_GAP_IN_BURST_MS = 2000;
const ROWS_BETWEEN_CLOCK_READS = 16;

/** A run of consecutive notifications among the matching rows. */
interface Burst {
  /** The index in `matches` of the burst's first row. */
  start: number;
  count: number;
  size: number;
  hasOneMethod: boolean;
}

/** The rows of a growing History that pass a test, with bursts of notifications folded. */
export class FilteredRows {
  /** For each row tested so far, 1 if it passes and 0 if not. */
  private readonly passes = new NumberColumn(Uint8Array);
  private readonly matches = new NumberColumn(Uint32Array);
  private readonly bursts: Burst[] = [];
  /** The run of notifications at the end of `matches`, even if it is still too short to fold. */
  private lastBurst: Burst | undefined;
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
      if (passes) this.addMatch(row);
      if (row % ROWS_BETWEEN_CLOCK_READS === 0 && !hasTime()) break;
    }
  }

  /** `unfolded` holds the first row of each burst that the user has expanded. */
  window(unfolded: ReadonlySet<number>, from: number | 'end', count: number): RowWindow {
    const isOpen = (burst: Burst): boolean => unfolded.has(this.matches.get(burst.start));
    const extraLines = (burst: Burst): number => (isOpen(burst) ? 1 : 1 - burst.count);
    const total = this.bursts.reduce((sum, burst) => sum + extraLines(burst), this.matches.length);
    const start = from === 'end' ? Math.max(0, total - count) : Math.min(from, total);

    const rows: Row[] = [];
    // The line number minus the index in `matches`, which the earlier bursts make differ.
    let shift = 0;
    let next = 0;
    for (let line = start; line < Math.min(total, start + count); line++) {
      let burst = this.bursts[next];
      for (; burst && burst.start + shift < line; burst = this.bursts[++next])
        shift += extraLines(burst);
      if (burst && burst.start + shift === line) rows.push(this.rowFor(burst, isOpen(burst)));
      else rows.push(this.history.row(this.matches.get(line - shift)));
    }
    const searched = this.passes.length / this.history.rows.length;
    return { total, start, rows, ...(searched < 1 && { searched }) };
  }

  /** A row's line. A folded or filtered-out row is halfway between its neighbours, such as 3.5. */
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
    if (earliest < Infinity) this.rebuildMatchesFrom(earliest);
  }

  private rebuildMatchesFrom(earliest: number): void {
    const { matches, bursts } = this;
    let first = earliest;
    // Adding or removing a row may split or join the burst before it.
    for (; matches.length > 0; matches.length--) {
      const last = matches.get(matches.length - 1);
      if (last < first && !this.isFoldable(last)) break;
      first = Math.min(first, last);
    }
    while ((bursts.at(-1)?.start ?? -1) >= matches.length) bursts.pop();
    this.lastBurst = undefined;
    for (let row = first; row < this.passes.length; row++)
      if (this.passes.get(row)) this.addMatch(row);
  }

  private addMatch(row: number): void {
    const { rows, problems } = this.history;
    const before = this.matches.get(this.matches.length - 1);
    const start = this.matches.push(row);
    if (!this.isFoldable(row)) {
      this.lastBurst = undefined;
      return;
    }
    // A change of severity starts a new burst, so that a notification with a problem is not hidden.
    const continuesBurst =
      rows.field(row, 'time') - rows.field(before, 'time') <= MAX_GAP_IN_BURST_MS &&
      problems.severityOf(row) === problems.severityOf(before);
    if (!continuesBurst || !this.lastBurst)
      this.lastBurst = { start, count: 0, size: 0, hasOneMethod: true };
    else this.lastBurst.hasOneMethod &&= rows.field(row, 'method') === rows.field(before, 'method');
    this.lastBurst.size += rows.field(row, 'size');
    if (++this.lastBurst.count === MIN_BURST_LENGTH) this.bursts.push(this.lastBurst);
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
