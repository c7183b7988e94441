import type { EvalTrouble } from '@/lib/bridge/eval-results';
import { InputError } from '@/lib/errors';
import type { PlacedEval } from '@/lib/evals/eval';
import type { EvalReport } from '@/lib/evals/report';
import { english, msg } from '@/lib/i18n/text';
import { jsonEqual, type Json } from '@/lib/json/value';
import type { Connection } from '@/proxy/connection/connection';
import { declineAll, Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import type { ModelClient } from '@/proxy/model/model-client';
import { runEvals } from './run-evals';
import { PageResults, type ScoredCase } from './page-results';

const STOPPED = msg`Stopped. Only the runs that had ended are counted.`;
const INTERRUPTED = msg`Stopped, because the server was restarted or disconnected meanwhile.`;

export interface EvalJob {
  cases: (PlacedEval & ScoredCase)[];
  models: ModelClient[];
  runs: number | undefined;
  isTuned: boolean;
}

/** Runs evals for the pages on one connection, and outdates the results when the server changes. */
export class EvalRunner {
  readonly board: PageResults;
  private active: { stop: AbortController; ended: Promise<void> } | undefined;
  private seen: { attempts: number; hasFailed: boolean; tools: Json[] | undefined };

  constructor(private readonly connection: Connection) {
    this.board = new PageResults(() => connection.emit('reread'));
    this.seen = this.look();
    connection.on('change', () => {
      this.followConnection();
    });
    connection.cleanUps.add(() => this.stop());
  }

  run(job: EvalJob): Promise<void> {
    if (this.active) throw new InputError(msg`Evals are running. Wait for them, or press Stop.`);
    if (job.isTuned && this.board.tuning.length === 0)
      throw new InputError(msg`No description is tuned. Press Tune a description first.`);
    const stop = new AbortController();
    const ended = this.work(job, stop.signal).finally(() => {
      this.active = undefined;
    });
    this.active = { stop, ended };
    return ended;
  }

  /** Resolves once nothing of the run is left. */
  async stop(): Promise<void> {
    this.active?.stop.abort(STOPPED);
    await this.active?.ended.catch(() => undefined);
  }

  private async work(
    { cases, models, runs, isTuned }: EvalJob,
    signal: AbortSignal,
  ): Promise<void> {
    const { board, connection } = this;
    const release = new AbortController();
    const driver = new Driver(connection, declineAll);
    const troubles: EvalTrouble[] = [];
    let report: EvalReport | undefined;
    board.begin(
      cases,
      models.map(({ choice }) => choice),
      isTuned,
    );
    try {
      report = await runEvals(driver.until(release.signal), {
        cases: isTuned ? cases.map(namedAsTuned) : cases,
        models,
        runs,
        signal,
        descriptions: isTuned ? board.tuning : [],
        onProgress: (progress) => {
          board.advance(progress);
        },
      });
      for (const { name, gaveUp: diagnosis } of report.models)
        if (diagnosis)
          troubles.push({ title: msg`The other runs of ${name} were skipped.`, diagnosis });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!signal.aborted)
        troubles.push({ title: msg`No case was run.`, diagnosis: error.diagnosis });
    } finally {
      release.abort();
      if (signal.aborted) troubles.push({ title: String(signal.reason) });
      board.end(report, troubles);
    }
  }

  private look(): EvalRunner['seen'] {
    const { attempts, summary, catalog } = this.connection;
    const tools = catalog.tools && [...catalog.tools.values()];
    return { attempts, hasFailed: summary.status === 'Failed', tools };
  }

  private followConnection(): void {
    const [before, now] = [this.seen, this.look()];
    const hasRestarted = now.attempts !== before.attempts;
    const hasOtherTools = before.tools && now.tools && !jsonEqual(before.tools, now.tools);
    this.seen = now;
    if (hasRestarted) this.active?.stop.abort(INTERRUPTED);
    if (hasRestarted || hasOtherTools || (now.hasFailed && !before.hasFailed))
      this.board.markOutdated();
  }
}

/** A case's name becomes the title of its conversations, so a reopened trace tells tuned runs apart. */
function namedAsTuned({ item, line }: PlacedEval): PlacedEval {
  return { item: { ...item, name: english`${item.name} (tuned descriptions)` }, line };
}
