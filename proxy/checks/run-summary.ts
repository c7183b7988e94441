import type { RunSummary } from '@/lib/bridge/check-results';
import { isFailing, type Report } from '@/lib/checks/report';
import { describeEras, describeNotRun, summaryOf, titleOf } from '@/lib/checks/reporters/text';
import { msg } from '@/lib/i18n/text';
import type { ReportedProblem } from '@/lib/problems/report';
import type { ServerSpec } from '@/lib/target/spec';
import { formatCount } from '@/lib/text/units';

const MAX_SHOWN_ERRORS = 20;
const NOTHING_FOUND = { failedSteps: [], errors: [], notes: [] };

export function summaryOfReport(report: Report, revision: string, spec: ServerSpec): RunSummary {
  return {
    status: report.passed ? 'passed' : 'failed',
    text: summaryOf(report),
    revision,
    failedSteps: report.steps
      .filter(({ kind, status }) => kind !== 'check' && status === 'failed')
      .map((step) => ({ ...step, name: titleOf(step, report) })),
    errors: report.problems.filter((one) => isFailing(one, report)).slice(0, MAX_SHOWN_ERRORS),
    notes: [...describeEras(report), ...describeNotRun(report), ...describeChoices(report, spec)],
  };
}

/** The page remembers these choices, and `check` knows only its flags. */
function describeChoices({ eras }: Report, spec: ServerSpec): string[] {
  const { protocol = 'auto', silenced = [] } = spec;
  const notes: string[] = [];
  const flags = silenced.map((rule) => `--silence ${rule}`);
  if (protocol !== 'auto') {
    const [era] = Object.keys(eras);
    const tried = era ? msg`the ${era} era` : msg`one era`;
    notes.push(
      msg`Only ${tried} was tried, because the protocol is set to ${protocol} here. Set it to auto to try both eras, as check does by default.`,
    );
    flags.unshift(`--protocol ${protocol}`);
  }
  if (silenced.length > 0) notes.push(msg`Some rules are silenced here.`);
  if (flags.length > 0) notes.push(msg`For the same verdict, run check with ${flags.join(' ')}.`);
  return notes;
}

/** For a run of one check, which can show that the server fails, but not that it passes. */
export function summaryOfErrors(errors: ReportedProblem[], revision: string): RunSummary {
  const text = msg`Failed: ${formatCount(errors.length, 'error')}.`;
  const shown = errors.slice(0, MAX_SHOWN_ERRORS);
  return { ...NOTHING_FOUND, status: 'failed', text, revision, errors: shown };
}

export function summaryOfStop(reason: string, revision: string): RunSummary {
  const text = `${reason} ${msg`The run has no verdict.`}`;
  return { ...NOTHING_FOUND, status: 'stopped', text, revision };
}
