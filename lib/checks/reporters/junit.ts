import { english } from '@/lib/i18n/text';
import { groupByRule, problemLines } from '@/lib/problems/report';
import { isFailing, SKIPPED, type Report, type Step } from '../report';
import { element, junitDocument, seconds, textElement } from './junit-xml';
import { asPlainText, describeEras, describeNotRun, failureLines, titleOf } from './text';

/** JUnit XML: a case for each step, and one for each rule that fails the run. */
export function junitReport(report: Report): string {
  const { target } = report;
  const steps = [...report.steps, ...stepsNotRun(report)];
  const groups = groupByRule(report.problems);
  const failing = groups.filter(([problem]) => isFailing(problem, report));
  const others = groups.filter((group) => !failing.includes(group));
  const counts = {
    tests: steps.length + failing.length,
    failures: steps.filter(({ status }) => status === 'failed').length + failing.length,
    errors: 0,
    skipped: steps.filter(({ status }) => status === 'skipped').length,
    time: seconds(steps.reduce((sum, { ms }) => sum + ms, 0)),
  };
  const cases = [
    ...steps.map((step) => stepCase(step, report)),
    ...failing.map((group) =>
      element('testcase', { classname: 'problems', name: group[0].rule }, [
        textElement('failure', { message: group[0].message }, asPlainText(problemLines(group))),
      ]),
    ),
    textElement(
      'system-out',
      {},
      [
        ...describeEras(report),
        ...describeNotRun(report),
        asPlainText(others.flatMap(problemLines)),
      ].join('\n'),
    ),
  ];
  const suite = element('testsuite', { name: target, ...counts }, cases);
  return junitDocument(counts, [suite]);
}

function stepsNotRun({ notRun }: Report): Step[] {
  if (!notRun) return [];
  return notRun.checks.map((name) => ({
    ...SKIPPED,
    kind: 'check',
    name: `${name} (${notRun.era})`,
  }));
}

function stepCase(step: Step, report: Report): string {
  const {
    kind,
    status,
    ms,
    mismatches: [first],
    diagnosis,
    detail,
    stderr,
    line,
  } = step;
  const message =
    diagnosis?.cause ??
    (first && english`${first.at}: expected ${first.expected}, got ${first.actual}`);
  const attributes = {
    classname: kind === 'check' ? 'checks' : 'server',
    name: titleOf(step, report),
    time: seconds(ms),
    ...(line && { file: report.checksFile, line }),
  };
  return element('testcase', attributes, [
    ...(status === 'skipped' ? [element('skipped', {}, [])] : []),
    ...(status === 'failed'
      ? [textElement('failure', { message }, asPlainText(failureLines(step)))]
      : []),
    ...(kind === 'check' && detail ? [textElement('system-out', {}, detail)] : []),
    ...(stderr.length > 0 ? [textElement('system-err', {}, stderr.join('\n'))] : []),
  ]);
}
