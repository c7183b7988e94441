import { localizedEvidence } from '@/lib/diagnosis';
import { localize, msg, t, tAs } from '@/lib/i18n/text';
import { groupByRule, problemLines } from '@/lib/problems/report';
import type { Severity } from '@/lib/severity';
import { inertLine } from '@/lib/text/ci-commands';
import { plainText, quoted } from '@/lib/text/plain';
import {
  alignColumns,
  quotedLines,
  oneLine,
  padToWidth,
  styled,
  textOf,
  type Line,
  type Span,
} from '@/lib/text/styled';
import { formatCount, formatDuration, nonZeroCounts } from '@/lib/text/units';
import { CHECKS_FILE } from '../check';
import { localizedMismatch, type Mismatch } from '../judge';
import { isFailing, type Era, type Report, type Step, type Verdict } from '../report';

const NAMED_CHECKS = 5;
const LABEL_WIDTH = 9;

export function textReport(report: Report): Line[] {
  const { target, server, steps, problems } = report;
  const identity = [server?.name, server?.version].filter(Boolean).join(' ');
  const shownTitle = (step: Step): string =>
    step.kind === 'check' ? step.name : localize(titleOf(step, report));
  const rows = alignColumns(
    steps.map((step) => [
      markOf(step.status),
      shownTitle(step),
      styled('dim', step.status === 'skipped' ? '' : formatDuration(step.ms)),
      localize(step.detail ?? ''),
    ]),
  );
  const failures = steps.filter(({ status }) => status === 'failed');
  return [
    [styled('bold', oneLine(identity ? t`Checked ${target}: ${identity}` : t`Checked ${target}`))],
    ...rows,
    ...describeEras(report).map((line) => [localize(line)]),
    ...describeNotRun(report).map((line) => [styled('yellow', localize(line))]),
    ...(report.checksFile
      ? []
      : [[styled('dim', t`No saved checks were run. The default file is ${CHECKS_FILE}.`)]]),
    ...failures.flatMap((step) => [
      [],
      [markOf('failed'), ' ', styled('bold', oneLine(shownTitle(step))), placeOf(step, report)],
      ...failureLines(step),
    ]),
    ...groupByRule(problems).flatMap((group) => [[], ...problemLines(group)]),
    [],
    ...(problems.some((problem) => isFailing(problem, report))
      ? [[styled('dim', t`To ignore a rule, add --silence and its id.`)]]
      : []),
    [styled(report.passed ? 'green' : 'red', localize(summaryOf(report)))],
  ];
}

function markOf(status: Step['status']): Span {
  if (status === 'passed') return styled('green', t`pass`);
  return status === 'failed' ? styled('red', t`FAIL`) : styled('yellow', t`skip`);
}

/** The title includes the era only if the report has steps in both eras, and never for a check. */
export function titleOf({ name, era, kind }: Step, { steps }: Report): string {
  const isInBoth =
    kind !== 'check' && steps.some((other) => other.era !== undefined && other.era !== era);
  if (!isInBoth || !era) return name;
  return era === 'modern' ? msg`${name} (modern)` : msg`${name} (legacy)`;
}

export function failureLines({ mismatches, diagnosis, stderr, traceback }: Verdict): Line[] {
  const evidence = diagnosis
    ? localizedEvidence(diagnosis).filter((line) => !stderr.includes(line))
    : [];
  return [
    ...mismatches.flatMap(mismatchLines),
    ...(diagnosis
      ? [
          [`  ${oneLine(localize(diagnosis.cause))}`],
          ...evidence.flatMap((line) => quotedLines(line, '    ')),
        ]
      : []),
    ...(traceback
      ? [
          [`  ${t`The server logged this during the call:`}`],
          ...quotedLines(traceback.join('\n'), '    '),
        ]
      : []),
    ...(stderr.length > 0 && !traceback
      ? [[`  ${t`The server's stderr:`}`], ...stderr.flatMap((line) => quotedLines(line, '    '))]
      : []),
    ...(diagnosis ? [[`  ${t`Fix: ${oneLine(localize(diagnosis.fix))}`}`]] : []),
  ];
}

export function mismatchLines(mismatch: Mismatch): Line[] {
  const { at, expected, actual } = localizedMismatch(mismatch);
  return [
    [`  ${tAs('place in a result')`at ${oneLine(at)}`}`],
    ...labelled(t`expected`, expected),
    ...labelled(t`actual`, actual),
  ];
}

export function labelled(label: string, text: string): Line[] {
  return text
    .split('\n')
    .map((line, index) => [
      styled('dim', `    ${padToWidth(index === 0 ? label : '', LABEL_WIDTH)}| `),
      line,
    ]);
}

export function asPlainText(lines: Line[]): string {
  return lines.map((line) => inertLine(line, plainText(line.map(textOf).join('')))).join('\n');
}

export function summaryOf({ passed, steps, problems, strict, notRun }: Report): string {
  const stepsThat = (status: Step['status']): number =>
    steps.filter((step) => step.status === status).length;
  const found = (severity: Severity): number =>
    problems.filter((problem) => problem.severity === severity).length;
  const counts = nonZeroCounts([
    [stepsThat('passed'), (count) => msg`${count} passed`],
    [stepsThat('failed'), (count) => msg`${count} failed`],
    [stepsThat('skipped'), (count) => msg`${count} skipped`],
    [found('error'), (count) => formatCount(count, 'error')],
    [found('warning'), (count) => formatCount(count, 'warning')],
    [found('hint'), (count) => formatCount(count, 'hint')],
  ]);
  const [ifPassed, ifFailed] = strict
    ? [msg`Passed (strict): ${counts}.`, msg`Failed (strict): ${counts}.`]
    : [msg`Passed: ${counts}.`, msg`Failed: ${counts}.`];
  const left = notRun
    ? ` ${msg`${formatCount(notRun.checks.length, 'check')} not run in the ${notRun.era} era.`}`
    : '';
  return (passed ? ifPassed : ifFailed) + left;
}

export function describeEras({ eras, whyNotServed }: Report): string[] {
  const [first, second] = (Object.keys(eras) as Era[]).map((era) => {
    const [version, why] = [eras[era], whyNotServed[era]];
    if (version) return msg`${era} served (${version})`;
    return why ? msg`${era} not served (${why})` : msg`${era} not served`;
  });
  if (!first) return [];
  return [second ? msg`Protocol eras: ${first}, ${second}.` : msg`Protocol eras: ${first}.`];
}

export function describeNotRun({ notRun }: Report): string[] {
  if (!notRun) return [];
  const { era, checks } = notRun;
  const names = checks
    .slice(0, NAMED_CHECKS)
    .map((name) => quoted(name))
    .join(', ');
  const rest = checks.length - NAMED_CHECKS;
  const which =
    rest > 0
      ? msg`Not run in the ${era} era: ${names} and ${rest} more.`
      : msg`Not run in the ${era} era: ${names}.`;
  return [`${which} ${msg`To run the saved checks there, check again with --protocol ${era}.`}`];
}

function placeOf({ line }: Step, { checksFile }: Report): Span {
  return styled('dim', line && checksFile ? `  ${checksFile}:${line}` : '');
}
