import type { Diagnosis } from '@/lib/diagnosis';
import type { ReportedProblem } from '@/lib/problems/report';
import type { Mismatch } from './judge';

// The JSON reporter prints these as they are, so their keys are public.

export type Era = 'legacy' | 'modern';

export interface Verdict {
  status: 'passed' | 'failed' | 'skipped';
  ms: number;
  /** Such as `3 tools`. */
  detail?: string;
  mismatches: Mismatch[];
  /** Why there was no answer to judge. */
  diagnosis?: Diagnosis;
  /** On a failure, the last lines of the server's stderr. */
  stderr: string[];
  /** On a failure, the exceptions that the server logged during the call, as readable lines. */
  traceback?: string[];
}

export const SKIPPED: Verdict = { status: 'skipped', ms: 0, mismatches: [], stderr: [] };

export interface Step extends Verdict {
  kind: 'connect' | 'list' | 'skills' | 'ping' | 'check' | 'end';
  name: string;
  era?: Era;
  /** A check's line number in the checks file. */
  line?: number;
}

export interface Report {
  passed: boolean;
  target: string;
  server?: { name?: string; version?: string };
  /** The protocol version of each era, or null if it is not served. An untried era is omitted. */
  eras: Partial<Record<Era, string | null>>;
  /** For each era that is not served, how the server reacted to the attempt. */
  whyNotServed: Partial<Record<Era, string>>;
  /** Saved checks run in one era only. Set if the server also serves the other era. */
  notRun?: { era: Era; checks: string[] };
  checksFile?: string;
  /** Whether warnings fail the run too. */
  strict: boolean;
  steps: Step[];
  problems: ReportedProblem[];
}

export function isFailing(
  { severity }: ReportedProblem,
  { strict }: Pick<Report, 'strict'>,
): boolean {
  return severity === 'error' || (strict && severity === 'warning');
}
