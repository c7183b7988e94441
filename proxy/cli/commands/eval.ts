import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { DEFAULT_CONCURRENCY, EVALS_FILE, MAX_CONCURRENCY, MAX_RUNS } from '@/lib/evals/eval';
import type { EvalReport } from '@/lib/evals/report';
import { githubReport } from '@/lib/evals/reporters/github';
import { junitReport } from '@/lib/evals/reporters/junit';
import { textReport } from '@/lib/evals/reporters/text';
import { msg } from '@/lib/i18n/text';
import { Failure } from '@/proxy/driver/failure';
import { EvalsFile } from '@/proxy/evals/evals-file';
import { runEvals } from '@/proxy/evals/run-evals';
import { Models } from '@/proxy/model/models';
import { namedModels, type ModelFlags } from '@/proxy/model/named-models';
import { stateFolder } from '@/proxy/store/state-folder';
import { decliningAnswerer } from '../answers';
import { progressPrinter } from '../eval-progress';
import { EXIT } from '../exit-codes';
import { OWN_OPTIONS } from '../help';
import { withHostOption } from '../host-option';
import { defineCommon, parseInvocation } from '../invocation';
import { withModelOptions } from '../model-options';
import {
  addReportOptions,
  fromRepositoryRoot,
  printReport,
  type Reporters,
  type ReportFlags,
} from '../reporters';
import { wholeNumber } from '../server-options';
import { specFrom } from '../server-spec';
import { onStopSignal } from '../stop-signals';
import { tellDiagnosis } from '../terminal';
import { withDriver } from '../with-driver';
import { withLoginHint } from '../with-server';

const REPORTERS: Reporters<EvalReport> = {
  text: textReport,
  junit: junitReport,
  github: (report) => githubReport({ ...report, evalsFile: fromRepositoryRoot(report.evalsFile) }),
};

interface EvalFlags extends ModelFlags, ReportFlags {
  evals?: string;
  runs?: number;
  concurrency?: number;
}

export function define(command: Command): void {
  withHostOption(withModelOptions(command))
    .optionsGroup(OWN_OPTIONS)
    .option('--evals <file>', msg`run this file (default: ${EVALS_FILE})`)
    .option(
      '--runs <n>',
      msg`run each case this often (default: its "runs", or 1)`,
      wholeNumber(1, MAX_RUNS),
    )
    .option(
      '--concurrency <n>',
      msg`the most runs at a time (default: ${DEFAULT_CONCURRENCY})`,
      wholeNumber(1, MAX_CONCURRENCY),
    );
  addReportOptions(command);
  defineCommon(command, msg`the same as --reporter json`, [
    'server.py --model deepseek/deepseek-chat',
    'server.ts --model ollama/qwen3 --model ollama/llama3.2 --runs 10',
    'server.ts --base-url http://localhost:8080/v1 --model local --reporter junit --output junit.xml',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const { target, flags } = parseInvocation<EvalFlags>(command, argv);
  const file = new EvalsFile(flags.evals);
  const cases = file.casesToRun();
  const choices = namedModels(flags);
  if (choices.length === 0)
    throw new InputError(
      msg`Name a model: --model PROVIDER/NAME, such as deepseek/deepseek-chat or ollama/qwen3, or --base-url URL --model NAME.`,
    );
  const spec = await specFrom(target, flags);
  const models = new Models(stateFolder(), choices);
  const stop = new AbortController();
  const plan = {
    cases,
    evalsFile: file.path,
    models: choices.map((choice) => models.clientFor(choice)),
    runs: flags.runs,
    concurrency: flags.concurrency,
    signal: stop.signal,
    onProgress: progressPrinter(),
  };
  const answer = decliningAnswerer(msg`eval is not interactive.`);
  try {
    return await withDriver(spec, { trace: flags.trace, answer }, async (driver) => {
      // Requests cost money, so they end at once, and not only when the server has stopped.
      onStopSignal(() => {
        stop.abort();
      }, stop.signal);
      const report = await runEvals(driver, plan);
      if (!report.stopped) printReport(report, REPORTERS, flags);
      return report.passed ? EXIT.ok : EXIT.failedCheck;
    });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    tellDiagnosis(withLoginHint(error, spec));
    return EXIT[error.kind];
  } finally {
    stop.abort();
    await models.close();
  }
}
