import { groupByRule, problemLines } from '@/lib/problems/report';
import { plainText } from '@/lib/text/plain';
import { isFailing, SKIPPED, type Report, type Step } from '../report';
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
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'mcp-inspect', ...counts }, [suite])}`;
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
    diagnosis?.cause ?? (first && `${first.at}: expected ${first.expected}, got ${first.actual}`);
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

type Attributes = Record<string, string | number | undefined>;

function element(name: string, attributes: Attributes, children: string[]): string {
  const opening = `<${name}${written(attributes)}`;
  return children.length === 0
    ? `${opening}/>`
    : [`${opening}>`, ...children, `</${name}>`].join('\n');
}

function textElement(name: string, attributes: Attributes, text: string): string {
  return `<${name}${written(attributes)}>${escaped(text)}</${name}>`;
}

function written(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([key, value = '']) => ` ${key}="${escaped(String(value)).replaceAll('\n', '&#10;')}"`)
    .join('');
}

/** XML cannot hold control characters, lone surrogates, U+FFFE or U+FFFF, even escaped. */
function escaped(text: string): string {
  const entities: Partial<Record<string, string>> = {
    '&': '&amp;',
    '<': '&lt;',
    '>': '&gt;',
    '"': '&quot;',
  };
  return plainText(text).replace(
    /[&<>"\p{Surrogate}\uFFFE\uFFFF]/gu,
    (found) => entities[found] ?? '\uFFFD',
  );
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}
