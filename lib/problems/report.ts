import { asLabel } from '@/lib/i18n/punctuation';
import { localize, t } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { LISTS } from '@/lib/protocol/lists';
import type { Severity } from '@/lib/severity';
import { oneLine, styled, type Line, type Style } from '@/lib/text/styled';
import type { Problem } from './problem';
import { severityWord } from './severity-word';

const SHOWN_OF_ONE_RULE = 5;
const STYLES: Record<Severity, Style> = { error: 'red', warning: 'yellow', hint: 'dim' };

/** A problem as it appears in JSON output and the test API. Its keys are public. */
export interface ReportedProblem {
  rule: string;
  severity: Severity;
  message: string;
  detail: string;
  fix: string;
  /** Such as `tool add`. */
  item?: string;
  /** A JSON Pointer into the message. */
  path?: string;
  count: number;
}

export function toReportedProblem({
  rule,
  detail,
  fix,
  item,
  path,
  count,
}: Problem): ReportedProblem {
  return {
    rule: rule.id,
    severity: rule.severity,
    message: rule.message,
    detail,
    fix,
    ...(item && { item: `${LISTS[item.kind].noun} ${item.address}` }),
    ...(path && { path: toPointer(path) }),
    count,
  };
}

export function groupByRule(
  problems: ReportedProblem[],
): [ReportedProblem, ...ReportedProblem[]][] {
  const groups = new Map<string, [ReportedProblem, ...ReportedProblem[]]>();
  for (const problem of problems) {
    const group = groups.get(problem.rule);
    if (group) group.push(problem);
    else groups.set(problem.rule, [problem]);
  }
  return [...groups.values()];
}

/** Formats one rule's problems in the chosen language: a heading, the first few details, and their fixes. */
export function problemLines(group: [ReportedProblem, ...ReportedProblem[]]): Line[] {
  const [{ severity, message, rule }] = group;
  const shown = group.slice(0, SHOWN_OF_ONE_RULE);
  const rest = group.length - shown.length;
  return [
    [
      styled(STYLES[severity], asLabel(severityWord(severity))),
      styled('bold', localize(message)),
      styled('dim', ` [${rule}]`),
    ],
    ...shown.map(({ item, detail, count }) => [
      `  - ${oneLine(item ? `${shownItem(item)}: ${localize(detail)}` : localize(detail))}`,
      styled('dim', count > 1 ? ` ${t`(${count} times)`}` : ''),
    ]),
    ...(rest > 0 ? [[`  ${t`- and ${rest} more`}`]] : []),
    ...[...new Set(shown.map(({ fix }) => fix))].map((fix) => [`  ${t`Fix: ${oneLine(fix)}`}`]),
  ];
}

/** Only the noun is ours. The address after it is the server's. */
function shownItem(item: string): string {
  return item.replace(/^\w+/, (noun) => localize(noun));
}
