import type { RunSummary } from '@/lib/bridge/check-results';
import { isFailing, type Report } from '@/lib/checks/report';
import { describeNotRun, summaryOf, titleOf } from '@/lib/checks/reporters/text';
import type { ReportedProblem } from '@/lib/problems/report';
import { formatCount } from '@/lib/text/units';

const MAX_SHOWN_ERRORS = 20;
const NOTHING_FOUND = { failedSteps: [], errors: [], notes: [] };

export function summaryOfReport(report: Report, revision: string, silenced: string[]): RunSummary {
  const flags = silenced.map((rule) => `--silence ${rule}`).join(' ');
  return {
    status: report.passed ? 'passed' : 'failed',
    text: summaryOf(report),
    revision,
    failedSteps: report.steps
      .filter(({ kind, status }) => kind !== 'check' && status === 'failed')
      .map((step) => ({ ...step, name: titleOf(step, report) })),
    errors: report.problems.filter((one) => isFailing(one, report)).slice(0, MAX_SHOWN_ERRORS),
    notes: [
      ...describeNotRun(report),
      ...(flags
        ? [`Some rules are silenced here. For the same verdict, run check with ${flags}.`]
        : []),
    ],
  };
}

/** For a run of one check, which can show that the server fails, but not that it passes. */
export function summaryOfErrors(errors: ReportedProblem[], revision: string): RunSummary {
  const text = `Failed: ${formatCount(errors.length, 'error')}.`;
  const shown = errors.slice(0, MAX_SHOWN_ERRORS);
  return { ...NOTHING_FOUND, status: 'failed', text, revision, errors: shown };
}

export function summaryOfStop(reason: string, revision: string): RunSummary {
  const text = `${reason} The run has no verdict.`;
  return { ...NOTHING_FOUND, status: 'stopped', text, revision };
}
