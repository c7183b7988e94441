import type { PlacedEval } from '@/lib/evals/eval';
import type { DescriptionOverride, EvalProgress, EvalReport } from '@/lib/evals/report';
import type { Driver } from '@/proxy/driver/driver';
import type { ModelClient } from '@/proxy/model/model-client';

export interface EvalPlan {
  /** All the cases of a file, or some of them. */
  cases: readonly PlacedEval[];
  evalsFile?: string;
  models: readonly ModelClient[];
  /** Overrides each case's own number of runs. */
  runs?: number;
  /** The most runs at a time, over all models. */
  concurrency?: number;
  descriptions?: readonly DescriptionOverride[];
  /** Once it fires, the report has the runs that had ended, and `stopped`. */
  signal?: AbortSignal;
  /** Called at the start, and after each run. */
  onProgress?: (progress: EvalProgress) => void;
}

/** Throws an `InputError` for a plan past a limit, and a `Failure` if the tools cannot be listed. */
export declare function runEvals(driver: Driver, plan: EvalPlan): Promise<EvalReport>;
