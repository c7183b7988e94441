import type { Mismatch } from '@/lib/checks/judge';
import type { Diagnosis } from '@/lib/diagnosis';

// The JSON reporter prints these as they are, so their keys are public. They are plain data.

/** A description to try in place of the server's: a tool's, or that of one of its arguments. */
export interface DescriptionOverride {
  tool: string;
  argument?: string;
  description: string;
}

/** A tool under the server's name for it, with the description that the model was given. */
export interface DescribedTool {
  name: string;
  description?: string;
}

export type FaultKind =
  | 'wrong-tool'
  | 'wrong-arguments'
  | 'missing-call'
  | 'unexpected-call'
  | 'forbidden-call'
  | 'invalid-call'
  | 'wrong-order'
  | 'tool-result'
  | 'missing-text'
  | 'no-answer';

/** One way in which a run is not what its case expects. */
export interface EvalFault {
  kind: FaultKind;
  /** A whole sentence. */
  message: string;
  expected?: DescribedTool;
  /** The tool that the model called. */
  chosen?: DescribedTool;
  mismatches?: Mismatch[];
}

export interface Tokens {
  input: number;
  output: number;
}

/** One conversation of one model about one case. */
export interface RunVerdict {
  /** `error` means that the provider or the server gave nothing to judge. It never counts as a pass. */
  status: 'passed' | 'failed' | 'error';
  /** The conversation's id in the trace, which is the `seq` of its first event. */
  conversation: number;
  /** The time that the model took. */
  ms: number;
  /** Omitted if the provider reported none. */
  tokens?: Tokens;
  /** The calls of the last turn that was run. `arguments` is the model's text, shortened if long. */
  calls: { tool: string; arguments: string }[];
  faults: EvalFault[];
  /** Unless the run passed: which of the case's turns it ended in, counted from 1. */
  turn?: number;
  /** On a failure, the start of what the model answered and thought in that turn. */
  answer?: string;
  reasoning?: string;
  /** The cause of an `error`. */
  diagnosis?: Diagnosis;
}

export interface Tally {
  passed: number;
  failed: number;
  errors: number;
  /** The runs that were planned, but not made. */
  skipped: number;
  /** The 95% Wilson interval of the pass rate, among the runs that passed or failed. */
  interval?: [low: number, high: number];
  /** These two are sums over the runs. */
  tokens?: Tokens;
  ms: number;
}

/** The runs of one case with one model. */
export interface CaseResult extends Tally {
  /**
   * - `error`: errors or skipped runs leave open whether the pass rate is reached.
   * - `invalid`: the case does not fit this server, and was not run.
   * - `skipped`: none of its runs was made.
   */
  status: 'passed' | 'failed' | 'error' | 'invalid' | 'skipped';
  runs: RunVerdict[];
}

export interface CaseReport {
  name: string;
  /** Its line number in the evals file. */
  line: number;
  passRate: number;
  /** Why the case can never pass, or never fail, on this server. */
  invalid: string[];
  /** In the order of the report's models. */
  results: CaseResult[];
}

export interface ModelReport extends Tally {
  name: string;
  /** Set if the model got tools and results as this host gives them. */
  host?: { id: string; name: string; version: string; leavesOut: string };
  /** Set if the model's remaining runs were skipped, because its requests kept failing like this. */
  gaveUp?: Diagnosis;
}

export interface EvalReport {
  /** Whether there was a case, and every case passed with every model. */
  passed: boolean;
  /** Whether the user stopped the runs. */
  stopped: boolean;
  target: string;
  server?: { name?: string; version?: string };
  evalsFile?: string;
  /** The path of the trace that has the conversations. */
  trace: string;
  ms: number;
  models: ModelReport[];
  /** In the order of the plan's cases. */
  cases: CaseReport[];
}

export interface EvalProgress {
  done: number;
  total: number;
  failed: number;
  errors: number;
  /** The run that has just ended, with the places of its case and its model in the plan. */
  last?: { caseIndex: number; modelIndex: number; verdict: RunVerdict };
}
