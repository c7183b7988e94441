import { MAX_RUNS, type PlacedEval } from '@/lib/evals/eval';
import { failureSections } from '@/lib/evals/reporters/text';
import { profileNamed } from '@/lib/host-profiles';
import type { Line } from '@/lib/text/styled';
import { runEvals } from '@/proxy/evals/run-evals';
import { Models } from '@/proxy/model/models';
import { namedModels } from '@/proxy/model/named-models';
import type { EvalOptions } from './public';
import type { TestServer } from './test-server';
import { rethrowWithDiagnosis } from './values';

/** Runs one case with each model. Resolves with the failure's lines, or nothing if it passed. */
export async function runEvalAsTest(
  { driver, home, ended: signal }: TestServer,
  placed: PlacedEval,
  { model, baseUrl, api, toolStyle, as, runs }: EvalOptions,
): Promise<Line[] | undefined> {
  const names = [model].flat().filter(Boolean);
  if (names.length === 0)
    throw new Error("Give testEvals a model, such as { model: 'deepseek/deepseek-chat' }.");
  if (runs !== undefined && !(Number.isInteger(runs) && runs >= 1 && runs <= MAX_RUNS))
    throw new Error(`The runs of testEvals must be a whole number from 1 to ${MAX_RUNS}.`);
  const choices = namedModels({
    model: names,
    baseUrl,
    api,
    toolStyle,
    as: as === undefined ? as : profileNamed(as).id,
  });
  const known = new Models(home, choices);
  try {
    const models = choices.map((choice) => known.clientFor(choice));
    const report = await runEvals(driver, { cases: [placed], models, runs, signal }).catch(
      rethrowWithDiagnosis,
    );
    return report.passed ? undefined : failureSections(report);
  } finally {
    await known.close();
  }
}
