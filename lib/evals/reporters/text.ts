import { shellWord } from '@/lib/copy/shell';
import { describeImitation } from '@/lib/host-profiles/profile';
import { markFor } from '@/lib/i18n/punctuation';
import { localize, msg, t } from '@/lib/i18n/text';
import { alignColumns, oneLine, styled, type Line, type Span, type Style } from '@/lib/text/styled';
import { formatCount, formatDuration, formatInteger, nonZeroCounts } from '@/lib/text/units';
import type { CaseResult, EvalReport, ModelReport, Tally } from '../report';
import { MAX_ERRORS_IN_A_ROW } from '../scoreboard';
import { diagnosisLines, resultLines } from './failures';

export function textReport(report: EvalReport): Line[] {
  const { target, server, passed } = report;
  const identity = [server?.name, server?.version].filter(Boolean).join(' ');
  return [
    [
      styled(
        'bold',
        oneLine(identity ? t`Evaluated ${target}: ${identity}` : t`Evaluated ${target}`),
      ),
    ],
    ...hostNotes(report).map((note) => [styled('dim', localize(note))]),
    ...tableOf(report),
    ...failureSections(report),
    [],
    ...howToOpen(report).map((line) => [styled('dim', line)]),
    [styled(passed ? 'green' : 'red', summaryOf(report))],
  ];
}

function hostNotes({ models }: EvalReport): string[] {
  const notes = models.flatMap(({ host }) => (host ? describeImitation(host) : []));
  return [...new Set(notes)];
}

/** A row for each case, and a column for each model. */
export function tableOf({ models, cases }: EvalReport): Line[] {
  const totals = (label: string, cell: (model: ModelReport) => string): Span[] => [
    styled('dim', label),
    ...models.map(cell),
  ];
  const rows = alignColumns([
    ['', ...models.map(({ name }) => styled('bold', name))],
    ...cases.map(({ name, results }) => [name, ...results.map(cellOf)]),
    totals(t`Runs passed`, scoreOf),
    totals(t`Tokens`, ({ tokens }) =>
      tokens
        ? t`${formatInteger(tokens.input)} in, ${formatInteger(tokens.output)} out`
        : t`not reported`,
    ),
    totals(t`Time per run`, ({ ms, passed, failed, errors }) =>
      passed + failed + errors > 0 ? formatDuration(ms / (passed + failed + errors)) : '-',
    ),
  ]);
  return rows.toSpliced(cases.length + 1, 0, []);
}

export function failureSections({ cases, models, evalsFile }: EvalReport): Line[] {
  const failures = cases.flatMap((evalCase) =>
    evalCase.results.flatMap((result, index) => {
      const { status, runs } = result;
      const model = models[index];
      const isInvalid = status === 'invalid';
      // The reason why a model was given up is told once, and not for each case.
      const isToldBelow = runs.every((run) => run.diagnosis?.cause === model?.gaveUp?.cause);
      if (status === 'passed' || (isInvalid ? index > 0 : model?.gaveUp && isToldBelow)) return [];
      const [style, mark] = markOf(status);
      const title =
        evalCase.name + (models.length > 1 && !isInvalid ? ` (${model?.name ?? ''})` : '');
      const place = styled('dim', evalsFile ? `  ${evalsFile}:${evalCase.line}` : '');
      const heading = [styled(style, `${mark} `), styled('bold', oneLine(title)), place];
      return [[], heading, ...resultLines(evalCase, result)];
    }),
  );
  const abandoned = models.flatMap(({ name, gaveUp }): Line[] => {
    const title = t`${MAX_ERRORS_IN_A_ROW} runs in a row with ${name} ended in an error, so its other runs were skipped.`;
    const heading = [styled('red', `${t`ERROR`} `), styled('bold', oneLine(title))];
    return gaveUp ? [[], heading, ...diagnosisLines(gaveUp)] : [];
  });
  return [...failures, ...abandoned];
}

export function howToOpen({ models, trace }: EvalReport): string[] {
  const hasFaults = models.some(({ failed, errors }) => failed + errors > 0);
  // On Windows, only double quotes work in every shell.
  const word = /^(?:[A-Za-z]:|\\)\\/.test(trace) ? `"${trace}"` : shellWord(trace);
  return hasFaults ? [t`To read the conversations, run: npx mcp-inspect ${word}`] : [];
}

export function summaryOf({ passed, cases, models, ms }: EvalReport): string {
  const statuses = cases.flatMap(({ results }) => results.map(({ status }) => status));
  const casesThat = (status: CaseResult['status']): number =>
    statuses.filter((other) => other === status).length;
  const counts = nonZeroCounts([
    [casesThat('passed'), (count) => msg`${formatInteger(count)} passed`],
    [casesThat('failed'), (count) => msg`${formatInteger(count)} failed`],
    [casesThat('error'), (count) => msg`${formatInteger(count)} undecided`],
    [casesThat('invalid'), (count) => msg`${formatInteger(count)} invalid`],
    [casesThat('skipped'), (count) => msg`${formatInteger(count)} skipped`],
  ]);
  const errors = models.reduce((sum, model) => sum + model.errors, 0);
  const apart = errors > 0 ? ` ${msg`${formatCount(errors, 'run')} ended in an error.`}` : '';
  const time = formatDuration(ms);
  const verdict = passed
    ? msg`Passed: ${counts}, in ${time}.`
    : msg`Failed: ${counts}, in ${time}.`;
  return localize(verdict + apart);
}

function markOf(status: CaseResult['status']): [style: Style, mark: string] {
  const marks: Record<CaseResult['status'], [Style, string]> = {
    passed: ['green', t`pass`],
    failed: ['red', t`FAIL`],
    error: ['red', t`ERROR`],
    invalid: ['red', t`INVALID`],
    skipped: ['yellow', t`skip`],
  };
  return marks[status];
}

function cellOf(result: CaseResult): Span {
  const [style, mark] = markOf(result.status);
  return styled(style, result.runs.length > 0 ? `${mark} ${scoreOf(result)}` : mark);
}

/** Such as `8/10 (49-94%), 2 errors`. An interval would say nothing about a single run. */
function scoreOf({ passed, failed, errors, interval }: Tally): string {
  const judged = passed + failed;
  const [low = 0, high = 100] = interval?.map((share) => Math.round(share * 100)) ?? [];
  // No number of runs makes a rate certain.
  const range = `${Math.min(low, 99)}-${Math.max(high, 1)}`;
  const score = `${formatInteger(passed)}/${formatInteger(judged)}${judged > 1 ? ` (${range}%)` : ''}`;
  if (errors === 0) return score;
  const apart = localize(formatCount(errors, 'error'));
  return judged > 0 ? score + markFor(', ', apart) + apart : apart;
}
