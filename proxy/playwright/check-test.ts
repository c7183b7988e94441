import type { Check } from '@/lib/checks/check';
import { failureLines } from '@/lib/checks/reporters/text';
import { groupByRule, problemLines, toReportedProblem } from '@/lib/problems/report';
import { itemAskedFor } from '@/lib/protocol/lists';
import type { Line } from '@/lib/text/styled';
import { finalProblems } from '@/proxy/checks/final-problems';
import { runCheck } from '@/proxy/checks/run-check';
import type { Driver } from '@/proxy/driver/driver';

/** Runs one check and stops its server. Resolves with the failure's lines, or none if it passed. */
export async function runCheckAsTest(driver: Driver, check: Check): Promise<Line[]> {
  const { verdict } = await runCheck(driver, check);
  if (verdict.status !== 'passed') return failureLines(verdict);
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
