import { element, junitDocument, seconds, textElement } from '@/lib/checks/reporters/junit-xml';
import { asPlainText } from '@/lib/checks/reporters/text';
import type { CaseResult, EvalReport } from '../report';
import { diagnosisLines, headlineOf, resultLines } from './failures';
import { howToOpen } from './text';

/** A skipped case is an error, since a reader of JUnit would take a report of skips for a pass. */
const TAGS: Record<CaseResult['status'], 'failure' | 'error' | undefined> = {
  passed: undefined,
  failed: 'failure',
  invalid: 'failure',
  error: 'error',
  skipped: 'error',
};

/** JUnit XML: a suite for each model, with a test for each case. */
export function junitReport(report: EvalReport): string {
  const { models, cases, evalsFile: file } = report;
  const suites = models.map(({ name: model, gaveUp }, index) => {
    const tests = cases.flatMap((evalCase) => {
      const { name, line, results } = evalCase;
      const result = results[index];
      if (!result) return [];
      const [tag, message] = [TAGS[result.status], headlineOf(evalCase, result)];
      const why = gaveUp && result.status === 'skipped' ? diagnosisLines(gaveUp) : [];
      const details = asPlainText([...resultLines(evalCase, result), ...why]);
      const attributes = { classname: model, name, time: seconds(result.ms), file, line };
      return element('testcase', attributes, [
        tag ? textElement(tag, { message }, details) : textElement('system-out', {}, details),
      ]);
    });
    const counts = countsOf(cases.flatMap(({ results }) => results[index] ?? []));
    const note = howToOpen(report).map((line) => textElement('system-out', {}, line));
    return element('testsuite', { name: model, ...counts }, [...tests, ...note]);
  });
  return junitDocument(countsOf(cases.flatMap(({ results }) => results)), suites);
}

function countsOf(results: CaseResult[]): Record<string, string | number> {
  const count = (tag: string): number =>
    results.filter(({ status }) => TAGS[status] === tag).length;
  return {
    tests: results.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: 0,
    time: seconds(results.reduce((sum, { ms }) => sum + ms, 0)),
  };
}
