import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { groupByRule, problemLines, toReportedProblem } from '@/lib/problems/report';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget, hasOwnCredential } from '@/lib/target/target';
import type { Driver } from '@/proxy/driver/driver';
import { outputOfFailedCall } from '@/proxy/driver/failed-call';
import { Failure } from '@/proxy/driver/failure';
import { terminalAnswerer } from './answers';
import { withDriver, type Interaction } from './with-driver';
import { EXIT } from './exit-codes';
import type { Invocation } from './invocation';
import { ActivityPrinter } from './activity-printer';
import { specFrom } from './server-spec';
import { tellDiagnosis, tellLines } from './terminal';

/** Runs `work` and resolves with its exit code. Logs, problems and failures go to stderr. */
export async function withServer(
  { target, flags, about }: Invocation & { about?: string },
  work: (driver: Driver, printer: ActivityPrinter) => Promise<number>,
  { answer, handlesSignal }: Interaction = { answer: terminalAnswerer() },
): Promise<number> {
  const spec = await specFrom(target, flags);
  return withDriver(spec, { trace: flags.trace, answer, handlesSignal }, async (driver) => {
    const printer = new ActivityPrinter(driver.connection);
    const tellExceptions = async (): Promise<void> => {
      printer.printExceptions((await outputOfFailedCall(driver.connection))?.exceptions ?? []);
    };
    try {
      const exitCode = await work(driver, printer);
      await tellExceptions();
      // Disconnect first: a Python server's unflushed prints reach stdout only when it exits.
      printer.stop();
      await driver.connection.disconnect();
      tellProblems(driver, about);
      return exitCode;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      await tellExceptions();
      printer.stop();
      tellDiagnosis(printer.withoutPrintedLines(withLoginHint(error, spec)));
      return EXIT[error.kind];
    } finally {
      printer.stop();
    }
  });
}

export function withLoginHint({ kind, diagnosis }: Failure, spec: ServerSpec): Diagnosis {
  if (kind !== 'authorization' || hasOwnCredential(spec)) return diagnosis;
  if (!/\bsign in\b/i.test(diagnosis.fix)) return diagnosis;
  return {
    ...diagnosis,
    fix: `${diagnosis.fix} ${msg`To sign in, run: npx mcp-inspect login ${describeTarget(spec.target)}`}`,
  };
}

/** With `about`, leaves out the problems in the definitions of other tools, prompts and resources. */
export function tellProblems(driver: Driver, about?: string): void {
  const problems = driver.problems().filter(
    ({ rule, list, item }) =>
      // This hint explains lines that have just been printed.
      (rule.severity !== 'hint' || rule.id === 'stderr-encoding') &&
      (about === undefined || !list || item?.address === about),
  );
  tellLines(groupByRule(problems.map(toReportedProblem)).flatMap(problemLines));
}
