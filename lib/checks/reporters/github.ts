import { english } from '@/lib/i18n/text';
import { groupByRule, problemLines } from '@/lib/problems/report';
import { withoutCiCommands } from '@/lib/text/ci-commands';
import { plainText } from '@/lib/text/plain';
import { isFailing, type Report } from '../report';
import {
  asPlainText,
  describeEras,
  describeNotRun,
  failureLines,
  summaryOf,
  titleOf,
} from './text';

/** GitHub Actions workflow commands. A server's text appears only inside them, where it is escaped. */
export function githubReport(report: Report): string {
  const steps = report.steps.flatMap((step) => {
    const place = step.line
      ? { file: report.checksFile?.replaceAll('\\', '/') ?? '', line: String(step.line) }
      : undefined;
    const properties = { ...place, title: titleOf(step, report) };
    if (step.status === 'failed')
      return annotation('error', properties, asPlainText(failureLines(step)));
    return step.kind === 'check' && step.detail
      ? annotation('warning', properties, step.detail)
      : [];
  });
  const problems = groupByRule(report.problems).map((group) => {
    const [first] = group;
    const level = isFailing(first, report)
      ? 'error'
      : first.severity === 'warning'
        ? 'warning'
        : 'notice';
    return annotation(level, { title: first.rule }, asPlainText(problemLines(group)));
  });
  const notRun = describeNotRun(report).map((line) =>
    annotation('notice', { title: english`Checks not run` }, line),
  );
  const summary = [...describeEras(report), summaryOf(report)].map(inert);
  return [...steps, ...problems, ...notRun, ...summary].join('\n');
}

/** Control characters are removed first, because one may stand in the middle of a command. */
export function inert(text: string): string {
  return withoutCiCommands(plainText(text));
}

export function annotation(
  level: string,
  properties: Record<string, string>,
  message: string,
): string {
  const written = Object.entries(properties).map(
    ([key, value]) => `${key}=${inert(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${written.join(',')}::${inert(message).replace(/[%\r\n]/g, encodeURIComponent)}`;
}
