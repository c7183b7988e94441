import type { Diagnosis } from '@/lib/diagnosis';
import type { CaseResult, DescriptionOverride, EvalProgress, Tally } from '@/lib/evals/report';
import type { RunGroup } from '@/lib/evals/run-groups';
import type { ModelChoice } from '@/lib/model/choice';

/** The runs of one case with one model, counted. Its tokens and time leave out the errors'. */
export interface Score extends Tally {
  /** Identifies the score. A later score has a higher number. */
  serial: number;
  /** The key under which the page lists the case. */
  key: string;
  /** The id that the case has in the file, or would have if it were saved. */
  caseId: string;
  /** The text that was run, if it was not saved. */
  draft?: string;
  /** The model's place in `EvalResults.models`. */
  model: number;
  /** Whether the model was given tuned descriptions in place of the server's. */
  isTuned: boolean;
  status: CaseResult['status'] | 'running';
  /** What has changed since the runs began. */
  outdatedBy?: 'server' | 'tuning' | 'case';
}

/** How the last run of the evals ended, if not as planned. */
export interface EvalTrouble {
  title: string;
  diagnosis?: Diagnosis;
}

/** What the evals found on one connection. */
export interface EvalResults {
  revision: number;
  models: ModelChoice[];
  scores: Score[];
  tuning: DescriptionOverride[];
  /** Set during a run. */
  progress?: Omit<EvalProgress, 'last'>;
  troubles: EvalTrouble[];
}

export interface ScoreDetail {
  groups: RunGroup[];
  /** The number of runs that are in none of the groups, because there were too many groups. */
  ungrouped: number;
  /** Why the case does not fit the server. */
  invalid: string[];
  /** The tuned descriptions that the model was given. */
  tuning: readonly DescriptionOverride[];
  /** The share of runs that must pass. Undefined until the runs have ended. */
  passRate?: number;
}
