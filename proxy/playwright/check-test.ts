import type { Check } from '@/lib/checks/check';
import { failureLines } from '@/lib/checks/reporters/text';
import { groupByRule, problemLines, toReportedProblem } from '@/lib/problems/report';
import { itemAskedFor } from '@/lib/protocol/lists';
import { quoted } from '@/lib/text/plain';
import type { Line } from '@/lib/text/styled';
import { CheckSequence } from '@/proxy/checks/check-sequence';
import { finalProblems } from '@/proxy/checks/final-problems';
import type { Driver } from '@/proxy/driver/driver';

/**
 * Runs one check, after the `earlier` checks that it needs, and stops its server. Resolves with the
 * failure's lines, or none if it passed.
 */
export async function runCheckAsTest(
  driver: Driver,
  check: Check,
  earlier: Check[] = [],
): Promise<Line[]> {
  const sequence = new CheckSequence(driver);
  const causes: Line[] = [];
  for (const needed of earlier) {
    const { verdict } = await sequence.run(needed);
    if (verdict.status === 'failed')
      causes.push([`The earlier check ${quoted(needed.name)} failed.`], ...failureLines(verdict));
  }
  const { verdict } = await sequence.run(check);
  if (verdict.status !== 'passed') {
    const detail = verdict.detail === undefined ? [] : [[`  ${verdict.detail}`]];
    return [...detail, ...failureLines(verdict), ...causes];
  }
  const own = itemAskedFor(check.method, check.params);
  // A fault in the definition of another tool would otherwise fail every test of the file.
  const errors = (await finalProblems(driver)).filter(
    ({ rule, list, item }) =>
      rule.severity === 'error' && (!list || (own?.kind === list && own.address === item?.address)),
  );
  if (errors.length === 0) return [];
  return [
    ...groupByRule(errors.map(toReportedProblem)).flatMap(problemLines),
    ['To ignore a rule, add its id to "silence" in mcpServer.'],
  ];
}
