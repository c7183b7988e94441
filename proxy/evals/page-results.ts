import type { Input } from '@/lib/bridge/contract';
import type { EvalResults, EvalTrouble, Score, ScoreDetail } from '@/lib/bridge/eval-results';
import type {
  CaseReport,
  DescriptionOverride,
  EvalProgress,
  EvalReport,
  RunVerdict,
} from '@/lib/evals/report';
import { groupRuns } from '@/lib/evals/run-groups';
import { tallyOf } from '@/lib/evals/tally';
import { modelId, type ModelChoice } from '@/lib/model/choice';

/** Pages fetch all scores for each revision, so a fast run makes a new one only this often. */
const PROGRESS_MS = 150;
const NO_RUNS = { passed: 0, failed: 0, errors: 0, skipped: 0, ms: 0 };
const COUNTED_AS = { passed: 'passed', failed: 'failed', error: 'errors' } as const;

export type ScoredCase = Pick<Score, 'key' | 'caseId' | 'draft'>;

interface Sheet extends Partial<Pick<CaseReport, 'invalid' | 'passRate'>> {
  score: Score;
  runs: RunVerdict[];
  tuning: readonly DescriptionOverride[];
}

/** The latest results of the evals on one connection, which every page shows. */
export class PageResults {
  tuning: DescriptionOverride[] = [];
  private revision = 0;
  private serial = 0;
  private models: ModelChoice[] = [];
  private readonly ended = new Map<string, Sheet>();
  /** By case, and then by model. An earlier result stays in `ended` until a run replaces it. */
  private running: Sheet[][] = [];
  private progress: EvalResults['progress'];
  private troubles: EvalTrouble[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  resultsAfter(known: number | undefined): EvalResults | 'unchanged' {
    const { revision, models, tuning, progress, troubles } = this;
    if (known === revision) return 'unchanged';
    const scores = this.sheets.map(({ score }) => score);
    return { revision, models, scores, tuning, progress, troubles };
  }

  detailOf(serial: number): ScoreDetail | null {
    const sheet = this.sheets.find(({ score }) => score.serial === serial);
    if (!sheet) return null;
    const { runs, invalid = [], tuning, passRate } = sheet;
    const groups = groupRuns(runs);
    const ungrouped = groups.reduce((rest, { count }) => rest - count, runs.length);
    return { groups, ungrouped, invalid, tuning, passRate };
  }

  begin(cases: readonly ScoredCase[], choices: readonly ModelChoice[], isTuned: boolean): void {
    const places = choices.map((choice) => this.placeOf(choice));
    this.running = cases.map(({ key, caseId, draft }) =>
      places.map((model) => {
        const about = { serial: ++this.serial, key, caseId, draft, model, isTuned };
        const score: Score = { ...about, ...NO_RUNS, status: 'running' };
        return { score, runs: [], tuning: isTuned ? this.tuning : [] };
      }),
    );
    this.progress = { done: 0, total: 0, failed: 0, errors: 0 };
    this.troubles = [];
    this.publish();
  }

  advance({ last, ...progress }: EvalProgress): void {
    this.progress = progress;
    const sheet = last && this.running[last.caseIndex]?.[last.modelIndex];
    // A change that was found while the tools were listed came before these runs.
    if (!last)
      for (const { score, tuning } of this.running.flat())
        score.outdatedBy = score.isTuned && tuning !== this.tuning ? 'tuning' : undefined;
    if (sheet) {
      sheet.runs.push(last.verdict);
      sheet.score[COUNTED_AS[last.verdict.status]]++;
    }
    this.timer ??= setTimeout(() => {
      this.publish();
    }, PROGRESS_MS);
  }

  end(report: EvalReport | undefined, troubles: EvalTrouble[]): void {
    for (const [caseIndex, { results, invalid, passRate }] of report?.cases.entries() ?? []) {
      for (const [modelIndex, { runs, ...tally }] of results.entries()) {
        const sheet = this.running[caseIndex]?.[modelIndex];
        if (!sheet) continue;
        const judged = runs.filter(({ status }) => status !== 'error');
        const { tokens, ms } = tallyOf(judged, judged.length);
        const score = { ...sheet.score, ...tally, tokens, ms };
        const slot = JSON.stringify([score.key, !score.draft, score.model, score.isTuned]);
        if (score.status === 'skipped' && this.ended.has(slot)) continue;
        this.ended.set(slot, { ...sheet, score, runs, invalid, passRate });
      }
    }
    this.running = [];
    this.progress = undefined;
    this.troubles = troubles;
    this.publish();
  }

  /** Without `description`, the server's own applies again. */
  tune({ tool, argument, description }: Input<'tuneDescription'>): void {
    const earlier = this.tuning.find((one) => one.tool === tool && one.argument === argument);
    if (earlier?.description === description) return;
    const tuning = this.tuning.filter((one) => one !== earlier);
    if (description !== undefined) tuning.push({ tool, argument, description });
    this.tuning = tuning;
    for (const { score } of this.sheets) if (score.isTuned) score.outdatedBy ??= 'tuning';
    if (tuning.length === 0)
      for (const [slot, { score }] of this.ended) if (score.isTuned) this.ended.delete(slot);
    this.publish();
  }

  markOutdated(): void {
    for (const { score } of this.sheets) score.outdatedBy = 'server';
    this.publish();
  }

  clear(): void {
    this.ended.clear();
    this.troubles = [];
    this.publish();
  }

  private get sheets(): Sheet[] {
    return [...this.ended.values(), ...this.running.flat()];
  }

  private placeOf(choice: ModelChoice): number {
    const place = this.models.findIndex((known) => modelId(known) === modelId(choice));
    return place < 0 ? this.models.push(choice) - 1 : place;
  }

  private publish(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.revision++;
    this.onChange();
  }
}
