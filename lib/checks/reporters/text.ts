import { msg } from '@/lib/i18n/text';
import { groupByRule, problemLines } from '@/lib/problems/report';
import { SEVERITIES } from '@/lib/severity';
import { inertLine } from '@/lib/text/ci-commands';
import { plainText, quoted } from '@/lib/text/plain';
import {
  alignColumns,
  quotedLines,
  oneLine,
  styled,
  textOf,
  type Line,
  type Span,
} from '@/lib/text/styled';
import { formatCount, formatDuration } from '@/lib/text/units';
import { CHECKS_FILE } from '../check';
import type { Mismatch } from '../judge';
import { isFailing, type Era, type Report, type Step, type Verdict } from '../report';

const NAMED_CHECKS = 5;
const MARKS: Record<Step['status'], Span> = {
  passed: styled('green', 'pass'),
  failed: styled('red', 'FAIL'),
  skipped: styled('yellow', 'skip'),
};

export function textReport(report: Report): Line[] {
  const { target, server, steps, problems } = report;
  const identity = [server?.name, server?.version].filter(Boolean).join(' ');
  const rows = alignColumns(
    steps.map((step) => [
      MARKS[step.status],
      titleOf(step, report),
      styled('dim', step.status === 'skipped' ? '' : formatDuration(step.ms)),
      step.detail ?? '',
    ]),
  );
  const failures = steps.filter(({ status }) => status === 'failed');
  return [
    [styled('bold', oneLine(msg`Checked ${target}${identity && `: ${identity}`}`))],
    ...rows,
    ...describeEras(report).map((line) => [line]),
    ...describeNotRun(report).map((line) => [styled('yellow', line)]),
    ...(report.checksFile
      ? []
      : [[styled('dim', msg`No saved checks were run. The default file is ${CHECKS_FILE}.`)]]),
    ...failures.flatMap((step) => [
      [],
      [
        styled('red', 'FAIL '),
        styled('bold', oneLine(titleOf(step, report))),
        placeOf(step, report),
      ],
      ...failureLines(step),
    ]),
    ...groupByRule(problems).flatMap((group) => [[], ...problemLines(group)]),
    [],
    ...(problems.some((problem) => isFailing(problem, report))
      ? [[styled('dim', msg`To ignore a rule, add --silence and its id.`)]]
      : []),
    [styled(report.passed ? 'green' : 'red', summaryOf(report))],
  ];
}

/** The title includes the era only if the report has steps in both eras, and never for a check. */
export function titleOf({ name, era, kind }: Step, { steps }: Report): string {
  const isInBoth =
    kind !== 'check' && steps.some((other) => other.era !== undefined && other.era !== era);
  return isInBoth && era ? `${name} (${era})` : name;
}

export function failureLines({ mismatches, diagnosis, stderr, traceback }: Verdict): Line[] {
  const evidence = diagnosis?.evidence.filter((line) => !stderr.includes(line)) ?? [];
  return [
    ...mismatches.flatMap(mismatchLines),
    ...(diagnosis
      ? [
          [`  ${oneLine(diagnosis.cause)}`],
          ...evidence.flatMap((line) => quotedLines(line, '    ')),
        ]
      : []),
    ...(traceback
      ? [
          [`  ${msg`The server logged this during the call:`}`],
          ...quotedLines(traceback.join('\n'), '    '),
        ]
      : []),
    ...(stderr.length > 0 && !traceback
      ? [[`  ${msg`The server's stderr:`}`], ...stderr.flatMap((line) => quotedLines(line, '    '))]
      : []),
    ...(diagnosis ? [[`  ${msg`Fix: ${oneLine(diagnosis.fix)}`}`]] : []),
  ];
}

export function mismatchLines({ at, expected, actual }: Mismatch): Line[] {
  return [
    [`  ${msg`at ${oneLine(at)}`}`],
    ...labelled('expected', expected),
    ...labelled('actual', actual),
  ];
}

export function labelled(label: string, text: string): Line[] {
  return text
    .split('\n')
    .map((line, index) => [styled('dim', `    ${(index === 0 ? label : '').padEnd(9)}| `), line]);
}

export function asPlainText(lines: Line[]): string {
  return lines.map((line) => inertLine(line, plainText(line.map(textOf).join('')))).join('\n');
}

export function summaryOf({ passed, steps, problems, strict, notRun }: Report): string {
  const statuses = (['passed', 'failed', 'skipped'] as const).flatMap((status) => {
    const count = steps.filter((step) => step.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  const found = SEVERITIES.flatMap((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
    return count > 0 ? formatCount(count, severity) : [];
  });
  const left = notRun
    ? ` ${msg`${formatCount(notRun.checks.length, 'check')} not run in the ${notRun.era} era.`}`
    : '';
  return `${passed ? 'Passed' : 'Failed'}${strict ? ' (strict)' : ''}: ${[...statuses, ...found].join(', ')}.${left}`;
}

export function describeEras({ eras, whyNotServed }: Report): string[] {
  const said = (Object.keys(eras) as Era[]).map((era) => {
    const [version, why] = [eras[era], whyNotServed[era]];
    return version
      ? msg`${era} served (${version})`
      : msg`${era} not served${why ? ` (${why})` : ''}`;
  });
  return said.length > 0 ? [msg`Protocol eras: ${said.join(', ')}.`] : [];
}

export function describeNotRun({ notRun }: Report): string[] {
  if (!notRun) return [];
  const { era, checks } = notRun;
  const names = checks.slice(0, NAMED_CHECKS).map((name) => quoted(name));
  const rest =
    checks.length > NAMED_CHECKS ? ` ${msg`and ${checks.length - NAMED_CHECKS} more`}` : '';
  return [
    msg`Not run in the ${era} era: ${names.join(', ')}${rest}. To run the saved checks there, check again with --protocol ${era}.`,
  ];
}

function placeOf({ line }: Step, { checksFile }: Report): Span {
  return styled('dim', line && checksFile ? `  ${checksFile}:${line}` : '');
}
