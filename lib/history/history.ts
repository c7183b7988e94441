import { ProblemLog } from '@/lib/problems/problem-log';
import { RuleRunner } from '@/lib/problems/rule-runner';
import type { TimeLimited } from '@/lib/problems/tool-results';
import { WRONG_CALL_RULE_IDS } from '@/lib/rules/client';
import { RULES } from '@/lib/rules/table';
import { RowTable, type Row, type RowStatus, type HistoryView } from '@/lib/session/rows';
import { RunRows } from '@/lib/session/run-rows';
import { NumberColumn } from '@/lib/trace/columns';
import type { Entry } from '@/lib/trace/events';
import type { RowWindow } from './views';

/** The index of a trace: the rows of all its runs, with their problems. */
export class History {
  readonly ruleIds = RULES.map(({ id }) => id);
  readonly rows = new RowTable();
  readonly problems = new ProblemLog((row) => this.rows.changed.push(row));
  /** The rows of each view but the whole. */
  private readonly views = new Map<HistoryView, NumberColumn>();
  private readonly runs = new Map<number, RunRows>();

  constructor(private readonly timeLimited: TimeLimited) {}

  /** Returns the event's row, or that of each message of a frame. */
  add(entry: Entry): number[] {
    const { event } = entry;
    const run = this.runs.get(event.run) ?? this.startRun(event.run);
    if (event.kind === 'lifecycle' && event.phase === 'end') this.runs.delete(event.run);
    return run.add(entry);
  }

  /** A row as it is shown: one with an error, or with a host's wrong call, is never "ok". */
  row(index: number): Row {
    const severity = this.problems.severityOf(index);
    return { ...this.rows.get(index), severity, status: this.statusAt(index) };
  }

  statusAt(index: number): RowStatus {
    const status = this.rows.field(index, 'status');
    if (status !== 'ok' && status !== 'none') return status;
    const severity = this.problems.severityOf(index);
    const isWrong =
      severity === 'error' ||
      (severity === 'warning' &&
        this.problems.ofRow(index).some(({ rule }) => WRONG_CALL_RULE_IDS.includes(rule.id)));
    return isWrong ? 'problem' : status;
  }

  window(view: HistoryView, from: number | 'end', count: number): RowWindow {
    const subset = this.views.get(view);
    const total = view === 'all' ? this.rows.length : (subset?.length ?? 0);
    const start = from === 'end' ? Math.max(0, total - count) : Math.min(from, total);
    const rows = Array.from({ length: Math.min(count, total - start) }, (_, offset) =>
      this.row(subset?.get(start + offset) ?? start + offset),
    );
    return { total, start, rows };
  }

  /** For a trace whose writer is gone: nothing that is still pending will be answered. */
  endAllRuns(): void {
    for (const run of this.runs.values()) run.end();
    this.runs.clear();
  }

  private startRun(number: number): RunRows {
    const judge = new RuleRunner(RULES, this.problems, this.timeLimited);
    const run = new RunRows(this.rows, judge, (view, row) => {
      const rows = this.views.get(view) ?? new NumberColumn(Uint32Array);
      if (rows.push(row) === 0) this.views.set(view, rows);
    });
    this.runs.set(number, run);
    return run;
  }
}
