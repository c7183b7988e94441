import { setMaxListeners } from 'node:events';
import { resolve } from 'node:path';
import { InputError } from '@/lib/errors';
import { DEFAULT_CONCURRENCY, MAX_TOTAL_RUNS, type PlacedEval } from '@/lib/evals/eval';
import { misfitsOf } from '@/lib/evals/misfits';
import type {
  DescriptionOverride,
  EvalProgress,
  EvalReport,
  ModelReport,
} from '@/lib/evals/report';
import { Scoreboard } from '@/lib/evals/scoreboard';
import { judgedTools, judgedToolsAs, withDescriptions } from '@/lib/evals/tools';
import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import { modelLabel } from '@/lib/model/choice';
import { describeTarget } from '@/lib/target/target';
import { formatInteger } from '@/lib/text/units';
import { offerOf } from '@/proxy/chat/servers';
import type { Driver } from '@/proxy/driver/driver';
import { unlessAborted } from '@/proxy/io/unless-aborted';
import type { ModelClient } from '@/proxy/model/model-client';
import { runCase, type Stage } from './run-case';

export interface EvalPlan {
  /** All the cases of a file, or some of them. */
  cases: readonly PlacedEval[];
  evalsFile?: string;
  models: readonly ModelClient[];
  /** Overrides each case's own number of runs. */
  runs?: number;
  /** The most runs at a time, over all models. */
  concurrency?: number;
  descriptions?: readonly DescriptionOverride[];
  /** Once it fires, the report has the runs that had ended, and `stopped`. */
  signal?: AbortSignal;
  /** Called at the start, and after each run. */
  onProgress?: (progress: EvalProgress) => void;
}

/** Throws an `InputError` for a plan past a limit, and a `Failure` if the tools cannot be listed. */
export async function runEvals(driver: Driver, plan: EvalPlan): Promise<EvalReport> {
  const { cases, models, concurrency = DEFAULT_CONCURRENCY, descriptions = [], onProgress } = plan;
  const { connection } = driver;
  const runsOf = ({ item }: PlacedEval): number => plan.runs ?? numberAt(item.runs) ?? 1;
  const total = cases.reduce((sum, placed) => sum + runsOf(placed), 0) * models.length;
  if (total > MAX_TOTAL_RUNS)
    throw new InputError(
      msg`These are ${formatInteger(total)} runs, and the limit is ${formatInteger(MAX_TOTAL_RUNS)}. Ask for fewer runs, cases or models.`,
    );

  const started = performance.now();
  const crash = new AbortController();
  const signal = AbortSignal.any([crash.signal, ...(plan.signal ? [plan.signal] : [])]);
  setMaxListeners(0, signal);
  await unlessAborted(driver.list('tools'), signal);
  // After a stop, the connection's trace may be closed.
  const hosts = new Set(signal.aborted ? [] : models.map(({ host }) => host));
  const stages = new Map(
    Array.from(hosts, (host): [ModelClient['host'], Stage] => {
      const offer = withDescriptions(offerOf(connection, host), descriptions);
      const tools = host ? judgedToolsAs(host, offer) : judgedTools(offer.tools);
      return [host, { driver, offer, tools, signal }];
    }),
  );
  const { serverName: name, serverVersion: version } = connection.summary.handshake ?? {};
  const board = new Scoreboard(
    cases.map((one) => ({
      ...one,
      runs: runsOf(one),
      invalid: [...stages.values()].flatMap(({ tools }) => misfitsOf(one.item, tools)),
    })),
    models.map(({ choice }) => modelLabel(choice)),
  );

  const queue = board.remainingRuns();
  async function work(): Promise<void> {
    for (const { evalCase, ...place } of queue) {
      const model = models[place.modelIndex];
      const stage = stages.get(model?.host);
      if (signal.aborted || !model || !stage) return;
      const verdict = await runCase(evalCase, model, stage);
      if (!verdict) return;
      const last = { ...place, verdict };
      board.add(last);
      onProgress?.({ ...board.progress, last });
    }
  }
  onProgress?.(board.progress);
  await Promise.all(
    Array.from({ length: concurrency }, () =>
      work().catch((error: unknown) => {
        crash.abort(error);
      }),
    ),
  );
  const stopped = plan.signal?.aborted ?? false;
  if (!stopped) crash.signal.throwIfAborted();

  const results = board.results();
  const statuses = results.cases.flatMap((one) => one.results.map(({ status }) => status));
  return {
    passed: !stopped && statuses.length > 0 && statuses.every((status) => status === 'passed'),
    stopped,
    target: describeTarget(connection.state.spec.target),
    server: { name, version },
    evalsFile: plan.evalsFile,
    trace: resolve(connection.trace.path),
    ms: Math.round(performance.now() - started),
    ...results,
    models: results.models.map((tally, index) => ({ ...tally, ...hostOf(models[index]) })),
  };
}

function hostOf(model: ModelClient | undefined): Pick<ModelReport, 'host'> {
  if (!model?.host) return {};
  const { id, name, version, leavesOut } = model.host;
  return { host: { id, name, version, leavesOut } };
}
