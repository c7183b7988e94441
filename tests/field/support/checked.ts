import { runCli, type CliOptions } from '../../support/cli';
import { projectWith } from '../../support/paths';
import { defer } from './field-test';

/** Runs `check --strict` on a command, with a check that calls each of these tools. */
export async function checked(
  command: string[],
  calls: Record<string, object> = {},
  { flags = [], ...options }: CliOptions & { flags?: string[] } = {},
) {
  const checks = Object.entries(calls).map(([name, args]) => ({
    name,
    method: 'tools/call',
    params: { name, arguments: args },
  }));
  const folder = projectWith({ 'checks.json': JSON.stringify({ version: 1, checks }) }, defer);
  const own = ['--strict', '--reporter', 'json', '--checks', `${folder}/checks.json`, ...flags];
  const { stdout } = await runCli(['check', ...own, '--', ...command], defer, options);
  const report = JSON.parse(stdout);
  // The rules about hosts have tests of their own, against those hosts.
  const problems = report.problems.filter(({ rule }) => !/^(?:host-.*|tool-name)$/.test(rule));
  return {
    passed: report.passed,
    failedSteps: report.steps.filter(({ status }) => status !== 'passed'),
    problems,
    /** The errors and warnings. */
    faults: problems.filter(({ severity }) => severity !== 'hint'),
    hints: problems.filter(({ severity }) => severity === 'hint').map(({ rule }) => rule),
  };
}
