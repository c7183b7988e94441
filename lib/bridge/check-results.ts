import type { Step, Verdict } from '@/lib/checks/report';
import type { ReportedProblem } from '@/lib/problems/report';

/** A result is outdated once its server has been restarted or has stopped. */
export type Dated<Result> = Result & { isOutdated?: true };

/** What fails a run, besides its checks. */
export interface ServerFailures {
  /** The failed steps that are not checks, such as connecting. */
  failedSteps: Step[];
  /** The problems that fail the run. */
  errors: ReportedProblem[];
}

/** The verdict on a whole run. A run that was stopped early has none. */
export interface RunSummary extends ServerFailures {
  status: 'passed' | 'failed' | 'stopped';
  text: string;
  /** The revision of the checks file that was run. */
  revision: string;
  notes: string[];
}

/** What the checks found on one connection. A check is known by its id, and a draft by its text. */
export interface CheckResults {
  verdicts: [check: string, verdict: Dated<Verdict>][];
  summary: Dated<RunSummary> | undefined;
  /** Those of the last Run all, if it had any. Only another Run all can show that they are gone. */
  serverFailures: ServerFailures | undefined;
  /** Set during a run. `check` is the check that waits for its answer. */
  running: { check?: string } | undefined;
}
