import { byRule, problemLines } from '@/lib/problems/report';
import { isFailing, type Report } from '../report';
import { asPlainText, describeEras, failureLines, summaryOf, titleOf } from './text';

/** Workflow commands of GitHub Actions. A server's text stands only inside them, where it is escaped. */
export function githubReport(report: Report): string {
  const failures = report.steps
    .filter(({ status }) => status === 'failed')
    .map((step) => {
      const place = step.line
        ? { file: report.checksFile?.replaceAll('\\', '/') ?? '', line: String(step.line) }
        : undefined;
      return annotation(
        'error',
        { ...place, title: titleOf(step, report) },
        asPlainText(failureLines(step)),
      );
    });
  const problems = byRule(report.problems).map((group) => {
    const [first] = group;
    const level = isFailing(first, report)
      ? 'error'
      : first.severity === 'warning'
        ? 'warning'
        : 'notice';
    return annotation(level, { title: first.rule }, asPlainText(problemLines(group)));
  });
  return [...failures, ...problems, ...describeEras(report), summaryOf(report)].join('\n');
}

function annotation(level: string, properties: Record<string, string>, message: string): string {
  const written = Object.entries(properties).map(
    ([key, value]) => `${key}=${value.replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${written.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
