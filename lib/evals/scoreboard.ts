import type { Diagnosis } from '@/lib/diagnosis';
import { numberAt } from '@/lib/json/value';
import type { EvalCase, PlacedEval } from './eval';
import type { CaseReport, EvalProgress, EvalReport, RunVerdict } from './report';
import { caseResultOf, tallyOf } from './tally';

/** After this many errors in a row, as with a wrong key or a dead server, a model's other runs are skipped. */
export const MAX_ERRORS_IN_A_ROW = 5;

export interface PlannedCase extends PlacedEval, Pick<CaseReport, 'invalid'> {
  /** With each model. */
  runs: number;
}

type EndedRun = NonNullable<EvalProgress['last']>;

interface Column {
  name: string;
  /** By the place of their case. */
  verdicts: RunVerdict[][];
  errorsInARow: number;
  gaveUp?: Diagnosis;
}

/** Hands out the runs of a plan, and keeps their verdicts. */
export class Scoreboard {
  private readonly columns: Column[];
  private readonly counts: EvalProgress;

  constructor(
    private readonly cases: readonly PlannedCase[],
    models: readonly string[],
  ) {
    this.columns = models.map((name) => ({ name, verdicts: cases.map(() => []), errorsInARow: 0 }));
    const runs = cases.reduce((sum, one) => sum + (one.invalid.length > 0 ? 0 : one.runs), 0);
    this.counts = { done: 0, total: runs * models.length, failed: 0, errors: 0 };
  }

  get progress(): EvalProgress {
    return { ...this.counts };
  }

  /**
   * Goes round the cases and models. So a stop leaves a fair sample, and one case that a provider
   * refuses does not make errors in a row.
   */
  *remainingRuns(): Generator<Omit<EndedRun, 'verdict'> & { evalCase: EvalCase }> {
    let open = [...this.cases.entries()].filter(([, { invalid }]) => invalid.length === 0);
    for (let round = 1; open.length > 0; round++) {
      for (const [caseIndex, { item: evalCase }] of open) {
        for (const [modelIndex, { gaveUp }] of this.columns.entries()) {
          if (gaveUp) this.counts.total--;
          else yield { caseIndex, modelIndex, evalCase };
        }
      }
      open = open.filter(([, { runs }]) => runs > round);
    }
  }

  add({ caseIndex, modelIndex, verdict }: EndedRun): void {
    const { counts } = this;
    const column = this.columns[modelIndex];
    if (!column) return;
    column.verdicts[caseIndex]?.push(verdict);
    column.errorsInARow = verdict.status === 'error' ? column.errorsInARow + 1 : 0;
    if (column.errorsInARow >= MAX_ERRORS_IN_A_ROW) column.gaveUp ??= verdict.diagnosis;
    counts.done++;
    if (verdict.status === 'failed') counts.failed++;
    if (verdict.status === 'error') counts.errors++;
  }

  results(): Pick<EvalReport, 'models' | 'cases'> {
    const { cases, columns } = this;
    const planned = cases.reduce((sum, { runs }) => sum + runs, 0);
    return {
      models: columns.map(({ name, verdicts, gaveUp }) => {
        const tally = tallyOf(verdicts.flat(), planned);
        return { name, ...tally, gaveUp: tally.skipped > 0 ? gaveUp : undefined };
      }),
      cases: cases.map(({ item, line, runs, invalid }, caseIndex) => {
        const passRate = numberAt(item.passRate) ?? 1;
        const results = columns.map(({ verdicts }) => {
          const made = verdicts[caseIndex]?.toSorted((a, b) => a.conversation - b.conversation);
          const result = caseResultOf(made ?? [], runs, passRate);
          return invalid.length > 0 ? { ...result, status: 'invalid' as const } : result;
        });
        return { name: item.name, line, passRate, invalid, results };
      }),
    };
  }
}
