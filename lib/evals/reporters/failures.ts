import { labelled, mismatchLines } from '@/lib/checks/reporters/text';
import { localizedDiagnosis, type Diagnosis } from '@/lib/diagnosis';
import { localize, msg, t, tAs } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { oneLine, quotedLines, styled, type Line } from '@/lib/text/styled';
import { formatCount, formatInteger, nonZeroCounts } from '@/lib/text/units';
import type { CaseReport, CaseResult, DescribedTool, EvalFault } from '../report';
import { groupRuns, type RunGroup } from '../run-groups';

const SHOWN_GROUPS = 3;
const DESCRIPTION_LENGTH = 600;

function plannedRuns({ runs, skipped }: CaseResult): number {
  return runs.length + skipped;
}

/** One sentence on why a case did not pass. */
export function headlineOf({ invalid, passRate }: CaseReport, result: CaseResult): string {
  if (result.status === 'invalid') return localize(invalid.join(' '));
  const { passed, errors, skipped } = result;
  const others = nonZeroCounts([
    [errors, (count) => msg`${formatInteger(count)} ended in an error`],
    [skipped, (count) => msg`${formatInteger(count)} not made`],
  ]);
  const runs = formatCount(plannedRuns(result), 'run');
  const counted = others
    ? msg`${formatInteger(passed)} of ${runs} passed, ${others}.`
    : msg`${formatInteger(passed)} of ${runs} passed.`;
  const needed = msg`The case needs ${Number((passRate * 100).toFixed(2))}%.`;
  return localize(passRate < 1 ? `${counted} ${needed}` : counted);
}

export function resultLines(evalCase: CaseReport, result: CaseResult): Line[] {
  const groups = groupRuns(result.runs.filter(({ status }) => status !== 'passed')).slice(
    0,
    SHOWN_GROUPS,
  );
  const rest = groups.reduce((left, { count }) => left - count, result.failed + result.errors);
  return [
    [`  ${oneLine(headlineOf(evalCase, result))}`],
    ...groups.flatMap(groupLines),
    ...(rest > 0
      ? [[styled('dim', `  ${t`${formatCount(rest, 'run')} ended in other ways.`}`)]]
      : []),
  ];
}

export function diagnosisLines(diagnosis: Diagnosis): Line[] {
  const { cause, evidence, fix } = localizedDiagnosis(diagnosis);
  return [
    [`  ${oneLine(cause)}`],
    ...evidence.flatMap((text) => quotedLines(text, '    ')),
    [`  ${t`Fix: ${oneLine(fix)}`}`],
  ];
}

function groupLines({ verdict, count }: RunGroup): Line[] {
  const { conversation, turn = 1, faults, calls, answer, reasoning, diagnosis } = verdict;
  const where =
    turn > 1 ? t`conversation ${conversation}, turn ${turn}` : t`conversation ${conversation}`;
  const place = count > 1 ? t`In ${formatCount(count, 'run')}, such as ${where}:` : t`In ${where}:`;
  const heading = [styled('dim', `  ${place}`)];
  if (diagnosis) return [heading, ...diagnosisLines(diagnosis)];
  const called = calls.map(({ tool, arguments: args }) => oneLine(`${tool} ${args}`)).join('\n');
  const deeds: [label: string, text: string | undefined][] = [
    [tAs('what a model did')`called`, called],
    [tAs('what a model did')`answer`, answer],
    [tAs('what a model did')`thought`, reasoning],
  ];
  const said = deeds.flatMap(([label, text]) => (text ? labelled(label, text) : []));
  const lead = said.length > 0 ? [[`  ${t`What the model did:`}`]] : [];
  return [heading, ...faults.flatMap(faultLines), ...lead, ...said];
}

function faultLines({ kind, message, expected, chosen, mismatches = [] }: EvalFault): Line[] {
  const isAboutChoice = kind !== 'tool-result' && expected?.name !== chosen?.name;
  return [
    [`  ${oneLine(localize(message))}`],
    ...(isAboutChoice
      ? [...toolLines(t`expected`, expected), ...toolLines(t`chosen`, chosen)]
      : []),
    ...mismatches.flatMap(mismatchLines),
  ];
}

function toolLines(label: string, tool: DescribedTool | undefined): Line[] {
  if (!tool) return [];
  const description = excerpt(tool.description?.trim() ?? '', DESCRIPTION_LENGTH);
  return labelled(label, `${tool.name}: ${description || t`(no description)`}`);
}
