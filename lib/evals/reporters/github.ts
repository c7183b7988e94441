import { annotation, inert } from '@/lib/checks/reporters/github';
import { asPlainText } from '@/lib/checks/reporters/text';
import { english } from '@/lib/i18n/text';
import type { EvalReport } from '../report';
import { diagnosisLines, resultLines } from './failures';
import { howToOpen, summaryOf, tableOf } from './text';

/** GitHub Actions workflow commands, and then the table. A model's text appears only escaped, in a command. */
export function githubReport(report: EvalReport): string {
  const { cases, models, evalsFile = '' } = report;
  const file = evalsFile.replaceAll('\\', '/');
  const failures = cases.flatMap((evalCase) =>
    evalCase.results.flatMap((result, index) => {
      if (result.status === 'passed' || result.status === 'skipped') return [];
      const title = `${evalCase.name} (${models[index]?.name ?? ''})`;
      const details = asPlainText(resultLines(evalCase, result));
      return annotation('error', { file, line: String(evalCase.line), title }, details);
    }),
  );
  const abandoned = models.flatMap(({ name, gaveUp }) => {
    const title = english`Runs of ${name} were skipped`;
    return gaveUp ? annotation('error', { title }, asPlainText(diagnosisLines(gaveUp))) : [];
  });
  const summary = [asPlainText(tableOf(report)), ...howToOpen(report), summaryOf(report)];
  return [...failures, ...abandoned, ...summary.map(inert)].join('\n');
}
