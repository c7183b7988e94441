import { relative } from 'node:path';
import { Option, type Command } from 'commander';
import type { Report } from '@/lib/checks/report';
import { githubReport } from '@/lib/checks/reporters/github';
import { junitReport } from '@/lib/checks/reporters/junit';
import { asPlainText, textReport } from '@/lib/checks/reporters/text';
import { terminalSafeJson } from '@/lib/json/text';
import { ciCommands } from '@/lib/text/ci-commands';
import type { Line } from '@/lib/text/styled';
import { ChecksFile } from '@/proxy/checks/checks-file';
import { EXIT_GRACE_MS } from '@/proxy/checks/final-problems';
import { SmokeCheck } from '@/proxy/checks/smoke-check';
import { decliningAnswerer } from '../answers';
import { withDriver } from '../with-driver';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import { writeOutput } from '../output-file';
import { specFrom } from '../server-spec';
import { print } from '../terminal';

const REPORTERS = {
  text: textReport,
  json: (report: Report) => [[terminalSafeJson(JSON.stringify(report, undefined, 2))]],
  junit: (report: Report) => [[junitReport(report)]],
  // Annotation paths are relative to the repository root, but a job may run in a subfolder.
  github: ({ checksFile, ...report }: Report) => {
    const fromRoot = checksFile && relative(process.env.GITHUB_WORKSPACE ?? '.', checksFile);
    return [ciCommands(githubReport({ ...report, checksFile: fromRoot }))];
  },
} satisfies Record<string, (report: Report) => Line[]>;

interface CheckFlags {
  checks?: string | false;
  strict?: boolean;
  reporter?: keyof typeof REPORTERS;
  output?: string;
}

export function define(command: Command): void {
  command
    .option('--checks <file>', 'run this file (default: mcp-inspect.checks.json, if it exists)')
    .option('--no-checks', 'run no checks file')
    .option('--strict', 'fail on a warning too')
    .addOption(
      new Option('--reporter <name>', 'how to report (default: text)')
        .choices(Object.keys(REPORTERS))
        .conflicts('json'),
    )
    .option('--output <file>', 'write the report to this file, and the text report to stdout');
  defineCommon(command, 'the same as --reporter json', [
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

  const answer = decliningAnswerer('check is not interactive.');
  const spec = { ...(await specFrom(target, flags)), exitGraceMs: EXIT_GRACE_MS };
  return withDriver(spec, { trace: flags.trace, answer }, async (driver) => {
    const check = new SmokeCheck(driver, plan);
    const report = await check.run();
    const lines = REPORTERS[flags.reporter ?? (flags.json ? 'json' : 'text')](report);
    print(flags.output === undefined ? lines : textReport(report));
    if (flags.output !== undefined) writeOutput(flags.output, 'report', asPlainText(lines));
    const connectionFailure = check.failures.find(
      ({ kind }) => kind === 'authorization' || kind === 'unreachable',
    );
    if (connectionFailure) return EXIT[connectionFailure.kind];
    return report.passed ? EXIT.ok : EXIT.failedCheck;
  });
}
