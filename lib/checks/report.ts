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
  /** On a failure, the last lines that the server wrote there. */
  stderr: string[];
}

export const SKIPPED: Verdict = { status: 'skipped', ms: 0, mismatches: [], stderr: [] };

export interface Step extends Verdict {
  kind: 'connect' | 'list' | 'ping' | 'check' | 'end';
  name: string;
  era?: Era;
  /** Of a check, in its file. */
  line?: number;
}

export interface Report {
  passed: boolean;
  target: string;
  server?: { name?: string; version?: string };
  /** The version in which each era is served, or null. One that was not tried is left out. */
  eras: Partial<Record<Era, string | null>>;
  /** For each era that is not served, what the server did when it was asked for it. */
  whyNotServed: Partial<Record<Era, string>>;
  /** Saved checks run in one era only. This names them, if the server serves the other era too. */
  notRun?: { era: Era; checks: string[] };
  checksFile?: string;
  /** Warnings fail it too. */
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
