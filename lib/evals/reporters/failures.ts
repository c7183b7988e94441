import { labelled, mismatchLines } from '@/lib/checks/reporters/text';
import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { oneLine, quotedLines, styled, type Line } from '@/lib/text/styled';
import { formatCount, formatInteger } from '@/lib/text/units';
import type { CaseReport, CaseResult, DescribedTool, EvalFault } from '../report';
import { groupRuns, type RunGroup } from '../run-groups';

const SHOWN_GROUPS = 3;
const DESCRIPTION_LENGTH = 600;

function plannedRuns({ runs, skipped }: CaseResult): number {
  return runs.length + skipped;
}

/** One sentence on why a case did not pass. */
export function headlineOf({ invalid, passRate }: CaseReport, result: CaseResult): string {
  if (result.status === 'invalid') return invalid.join(' ');
  const { passed, errors, skipped } = result;
  const others = [
    ...(errors > 0 ? [msg`${formatInteger(errors)} ended in an error`] : []),
    ...(skipped > 0 ? [msg`${formatInteger(skipped)} not made`] : []),
  ];
  const needed =
    passRate < 1 ? ` ${msg`The case needs ${Number((passRate * 100).toFixed(2))}%.`}` : '';
  const counted = msg`${formatInteger(passed)} of ${formatCount(plannedRuns(result), 'run')} passed`;
  return `${[counted, ...others].join(', ')}.${needed}`;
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
      ? [[styled('dim', `  ${msg`${formatCount(rest, 'run')} ended in other ways.`}`)]]
      : []),
  ];
}

export function diagnosisLines({ cause, evidence, fix }: Diagnosis): Line[] {
  return [
    [`  ${oneLine(cause)}`],
    ...evidence.flatMap((text) => quotedLines(text, '    ')),
    [`  ${msg`Fix: ${oneLine(fix)}`}`],
  ];
}

function groupLines({ verdict, count }: RunGroup): Line[] {
  const { conversation, turn = 1, faults, calls, answer, reasoning, diagnosis } = verdict;
  const which = count > 1 ? msg`In ${formatCount(count, 'run')}, such as` : 'In';
  const place = `  ${msg`${which} conversation ${conversation}${turn > 1 ? msg`, turn ${turn}` : ''}:`}`;
  const heading = [styled('dim', place)];
  if (diagnosis) return [heading, ...diagnosisLines(diagnosis)];
  const called = calls.map(({ tool, arguments: args }) => oneLine(`${tool} ${args}`)).join('\n');
  const said = Object.entries({ called, answer, thought: reasoning }).flatMap(([label, text]) =>
    text ? labelled(label, text) : [],
  );
  const lead = said.length > 0 ? [[`  ${msg`What the model did:`}`]] : [];
  return [heading, ...faults.flatMap(faultLines), ...lead, ...said];
}

function faultLines({ kind, message, expected, chosen, mismatches = [] }: EvalFault): Line[] {
  const isAboutChoice = kind !== 'tool-result' && expected?.name !== chosen?.name;
  return [
    [`  ${oneLine(message)}`],
    ...(isAboutChoice ? [...toolLines('expected', expected), ...toolLines('chosen', chosen)] : []),
    ...mismatches.flatMap(mismatchLines),
  ];
}

function toolLines(label: string, tool: DescribedTool | undefined): Line[] {
  if (!tool) return [];
  const description = excerpt(tool.description?.trim() ?? '', DESCRIPTION_LENGTH);
  return labelled(label, `${tool.name}: ${description || msg`(no description)`}`);
}
