import { ViewRows } from '@/lib/apps/view-rows';
import { ModelRows } from '@/lib/chat/model-rows';
import { unwrapperFor } from '@/lib/host-chat/read-request';
import { ProblemLog } from '@/lib/problems/problem-log';
import { RuleRunner } from '@/lib/problems/rule-runner';
import { RunFacts } from '@/lib/problems/run-facts';
import type { TimeLimited } from '@/lib/problems/tool-results';
import { RecentMap } from '@/lib/recent-map';
import { WRONG_CALL_RULE_IDS } from '@/lib/rules/client';
import { RULE_IDS, RULES } from '@/lib/rules/table';
import { RowLinks } from '@/lib/session/row-links';
import { eventsOf, RowTable, type Row, type RowStatus, type HistoryView } from '@/lib/session/rows';
import { RunRows } from '@/lib/session/run-rows';
import { SessionModel } from '@/lib/session/session-model';
import type { CallState } from '@/lib/session/state';
import type { SkillReaders } from '@/lib/skills/readers';
import type { SkillLedger } from '@/lib/skills/skill-ledger';
import { NumberColumn } from '@/lib/trace/columns';
import { isAboutModel, isAboutView, type Entry } from '@/lib/trace/events';
import type { RowWindow } from './views';

/** An HTTP tap's clients may never end their runs, and each open run holds about 30 kB. */
const MAX_OPEN_RUNS = 500;
const MAX_HASHED_VIEWS = 1000;

/** All that is derived from a trace: the rows of its runs, their problems, and the session's model. */
export class History {
  readonly ruleIds = RULE_IDS;
  readonly rows = new RowTable();
  readonly problems = new ProblemLog((row) => this.rows.changed.push(row));
  readonly model = new SessionModel();
  readonly links = new RowLinks();
  readonly modelRows = new ModelRows(this.rows, this.links, unwrapperFor);
  readonly viewRows = new ViewRows(this.rows, this.links);
  /** That of the run in which the server last gave any skills. */
  skills: SkillLedger | undefined;
  /** The rows of each view other than `all`. */
  private readonly views = new Map<HistoryView, NumberColumn>();
  /** The open runs, with the one that has been quiet for longest first. */
  private readonly runs = new Map<number, RunRows>();
  /** The idle runs that were let go to save memory. */
  private readonly releasedRuns = new Set<number>();
  private readonly viewHashes = new RecentMap<string, string>(MAX_HASHED_VIEWS);
  private latestRun: number | undefined;

  constructor(
    private readonly timeLimited: TimeLimited,
    private readonly skillReaders: SkillReaders,
  ) {}

  get openRuns(): number {
    return this.runs.size;
  }

  /** Returns the event's row, or one for each message of a frame. */
  add(entry: Entry): number[] {
    const { event } = entry;
    if (isAboutModel(event)) {
      const row = this.modelRows.add({ ...entry, event });
      return row === undefined ? [] : [row];
    }
    if (isAboutView(event)) {
      const row = this.viewRows.add({ ...entry, event });
      this.runs.get(event.run)?.showView(event, row);
      return [row];
    }
    const run = this.runs.get(event.run) ?? this.startRun(event.run);
    if (event.run !== this.latestRun && this.runs.delete(event.run)) this.runs.set(event.run, run);
    this.latestRun = event.run;
    const rows = run.add(entry);
    if (event.kind === 'frame' && event.parent !== undefined)
      for (const row of rows) this.links.addEffect(event.parent, row);
    if (event.kind === 'lifecycle' && event.phase === 'end') this.endRun(event.run);
    return rows;
  }

  /** Oldest first. */
  callsAbout(subject: string): CallState[] {
    return this.model.calls
      .about(subject)
      .map((call) => ({ ...call, first: this.row(call.first), last: this.row(call.last) }));
  }

  /** A row as it is shown. A row with an error, or with a host's wrong call, is never "ok". */
  row(index: number): Row {
    const severity = this.problems.severityOf(index);
    return { ...this.rows.get(index), severity, status: this.statusAt(index) };
  }

  /** The positions of all of a row's events, in the order in which they were recorded. */
  eventsOf(index: number): number[] {
    const own = eventsOf(this.rows.get(index));
    const further = this.modelRows.furtherEvents.get(index);
    return further ? [...new Set([...own, ...further])].sort((a, b) => a - b) : own;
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
    for (const number of this.runs.keys()) this.endRun(number);
    this.modelRows.end();
    this.viewRows.end();
  }

  private endRun(number: number): void {
    this.runs.get(number)?.end();
    this.runs.delete(number);
  }

  private startRun(number: number): RunRows {
    for (const [open, run] of this.runs) {
      if (this.openRuns < MAX_OPEN_RUNS) break;
      if (!run.isIdle) continue;
      this.endRun(open);
      this.releasedRuns.add(open);
    }
    const facts = new RunFacts(
      this.timeLimited,
      this.skillReaders,
      (ledger) => (this.skills = ledger),
      this.viewHashes,
    );
    const observers = [facts, ...this.model.observersOf(facts)];
    // Rules that have forgotten a run's handshake would report faults that are not there.
    if (!this.releasedRuns.has(number)) observers.push(new RuleRunner(RULES, this.problems, facts));
    const run = new RunRows(this.rows, observers, (view, row) => {
      const rows = this.views.get(view) ?? new NumberColumn(Uint32Array);
      if (rows.push(row) === 0) this.views.set(view, rows);
    });
    this.runs.set(number, run);
    return run;
  }
}
