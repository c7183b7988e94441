import type { Command } from 'commander';
import type { Report } from '@/lib/checks/report';
import { githubReport } from '@/lib/checks/reporters/github';
import { junitReport } from '@/lib/checks/reporters/junit';
import { textReport } from '@/lib/checks/reporters/text';
import { msg } from '@/lib/i18n/text';
import { ChecksFile } from '@/proxy/checks/checks-file';
import { EXIT_GRACE_MS } from '@/proxy/checks/final-problems';
import { SmokeCheck } from '@/proxy/checks/smoke-check';
import { decliningAnswerer } from '../answers';
import { withDriver } from '../with-driver';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import {
  addReportOptions,
  fromRepositoryRoot,
  printReport,
  type Reporters,
  type ReportFlags,
} from '../reporters';
import { specFrom } from '../server-spec';

const REPORTERS: Reporters<Report> = {
  text: textReport,
  junit: junitReport,
  github: (report) =>
    githubReport({ ...report, checksFile: fromRepositoryRoot(report.checksFile) }),
};

interface CheckFlags extends ReportFlags {
  checks?: string | false;
  strict?: boolean;
}

export function define(command: Command): void {
  command
    .option('--checks <file>', msg`run this file (default: mcp-inspect.checks.json, if it exists)`)
    .option('--no-checks', msg`run no checks file`)
    .option('--strict', msg`fail on a warning too`);
  addReportOptions(command);
  defineCommon(command, msg`the same as --reporter json`, [
    'server.ts',
    'server.py --strict --reporter github',
    'localhost:8000/mcp --reporter junit --output junit.xml',
    '--checks smoke.json -- uv run main.py',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const { target, flags } = parseInvocation<CheckFlags>(command, argv);
  const file = new ChecksFile(flags.checks || undefined);
  const hasFile = flags.checks === undefined ? file.exists : flags.checks !== false;
  const plan = {
    checks: hasFile ? file.read() : [],
    checksFile: hasFile ? file.path : undefined,
    strict: flags.strict ?? false,
  };

  const answer = decliningAnswerer(msg`check is not interactive.`);
  const spec = { ...(await specFrom(target, flags)), exitGraceMs: EXIT_GRACE_MS };
  return withDriver(spec, { trace: flags.trace, answer }, async (driver) => {
    const check = new SmokeCheck(driver, plan);
    const report = await check.run();
    printReport(report, REPORTERS, flags);
    const connectionFailure = check.failures.find(
      ({ kind }) => kind === 'authorization' || kind === 'unreachable',
    );
    if (connectionFailure) return EXIT[connectionFailure.kind];
    return report.passed ? EXIT.ok : EXIT.failedCheck;
  });
}
