import type { History } from '@/lib/history/history';
import type { RowWindow } from '@/lib/history/views';
import { isOutput, type Row } from '@/lib/session/rows';
import { NumberColumn } from '@/lib/trace/columns';
import { Bursts, type Burst } from './bursts';
import type { RowTest } from './operators';

const MIN_NOTIFICATIONS_IN_BURST = 5;
const MIN_LINES_IN_BURST = 2;
const MAX_GAP_IN_BURST_MS = 2000;
const ROWS_BETWEEN_CLOCK_READS = 16;

/** The rows of a growing History that pass a test, with bursts of notifications or output folded. */
export class FilteredRows {
  /** For each row tested so far, 1 if it passes and 0 if not. */
  private readonly passes = new NumberColumn(Uint8Array);
  private readonly matches = new NumberColumn(Uint32Array);
  private readonly bursts = new Bursts();
  /** The burst at the end of `matches`, even if it is still too short to fold. */
  private lastBurst: Burst | undefined;
  private changesSeen: number;

  /** The rows before `firstRow` are left out untested. */
  constructor(
    private readonly history: History,
    private readonly test: RowTest,
    private readonly firstRow = 0,
  ) {
    this.changesSeen = history.rows.changed.length;
    this.passes.length = firstRow;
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
    const { bursts, matches } = this;
    const open = this.burstsStartingAt(unfolded);
    // The line number minus the index in `matches`, for the rows just before a burst.
    const shiftBefore = (burst: number): number =>
      open.reduce((sum, index) => sum + (index < burst ? bursts.get(index).count : 0), 0) -
      bursts.linesSavedBefore(burst);
    const total = matches.length + shiftBefore(bursts.length);
    const start = from === 'end' ? Math.max(0, total - count) : Math.min(from, total);

    const rows: Row[] = [];
    let next = bursts.countWhile((first, index) => first + shiftBefore(index) < start);
    let shift = shiftBefore(next);
    for (let line = start; line < Math.min(total, start + count); line++) {
      const burst = next < bursts.length ? bursts.get(next) : undefined;
      if (burst?.start === line - shift) {
        rows.push(this.rowFor(burst, open.includes(next)));
        shift = shiftBefore(++next);
      } else rows.push(this.history.row(matches.get(line - shift)));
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

  private burstsStartingAt(rows: ReadonlySet<number>): number[] {
    const { bursts, matches } = this;
    return [...rows].flatMap((row) => {
      const index = bursts.countWhile((start) => matches.get(start) < row);
      return index < bursts.length && matches.get(bursts.get(index).start) === row ? index : [];
    });
  }

  private retestChanged(): void {
    const { changed } = this.history.rows;
    let earliest = Infinity;
    for (; this.changesSeen < changed.length; this.changesSeen++) {
      const row = changed.get(this.changesSeen);
      if (row < this.firstRow || row >= this.passes.length) continue;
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
    bursts.dropFrom(matches.length);
    this.lastBurst = undefined;
    for (let row = first; row < this.passes.length; row++)
      if (this.passes.get(row)) this.addMatch(row);
  }

  private addMatch(row: number): void {
    const { rows } = this.history;
    const before = this.matches.get(this.matches.length - 1);
    const start = this.matches.push(row);
    if (!this.isFoldable(row)) {
      this.lastBurst = undefined;
      return;
    }
    const isLine = isOutput(rows.field(row, 'kind'));
    if (!this.lastBurst || !this.continuesBurst(row, before))
      this.lastBurst = { start, count: 0, size: 0, hasOneMethod: true };
    else if (!isLine)
      this.lastBurst.hasOneMethod &&= rows.field(row, 'method') === rows.field(before, 'method');
    this.lastBurst.size += rows.field(row, 'size');
    if (++this.lastBurst.count >= (isLine ? MIN_LINES_IN_BURST : MIN_NOTIFICATIONS_IN_BURST))
      this.bursts.put(this.lastBurst);
  }

  /** A change of severity starts a new burst, so that a row with a problem is not hidden. */
  private continuesBurst(row: number, before: number): boolean {
    const { rows, problems } = this.history;
    const kind = rows.field(row, 'kind');
    if (kind !== rows.field(before, 'kind')) return false;
    const severities = [problems.severityOf(row), problems.severityOf(before)];
    const isAlike = severities[0] === severities[1];
    if (!isOutput(kind))
      return isAlike && rows.field(row, 'time') - rows.field(before, 'time') <= MAX_GAP_IN_BURST_MS;
    // A hint, such as that a line is garbled, must not cut a traceback in two.
    return row === before + 1 && (isAlike || severities.every((one) => !one || one === 'hint'));
  }

  private isFoldable(row: number): boolean {
    const { rows } = this.history;
    const kind = rows.field(row, 'kind');
    return isOutput(kind) || (kind === 'notification' && rows.field(row, 'from') === 'server');
  }

  private rowFor({ start, count, size, hasOneMethod }: Burst, isOpen: boolean): Row {
    const first = this.history.row(this.matches.get(start));
    const end = this.history.rows.field(this.matches.get(start + count - 1), 'time');
    const method = hasOneMethod ? first.method : 'notifications';
    return { ...first, method, size, duration: end - first.time, burst: { count, isOpen } };
  }
}
