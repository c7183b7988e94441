import type { EvalOutputs } from '@/lib/bridge/eval-contract';
import type { Workspace } from '@/proxy/connection/workspace';
import type { PageEvals } from '@/proxy/evals/page-evals';
import type { Handlers } from './handlers';

export function evalOperations(
  workspace: Workspace,
  evalsFile: string | undefined,
): Pick<Handlers, keyof EvalOutputs> {
  let loading: Promise<PageEvals> | undefined;
  const load = (): Promise<PageEvals> =>
    (loading ??= import('@/proxy/evals/page-evals').then(
      ({ PageEvals }) => new PageEvals(workspace, evalsFile),
    ));
  return {
    evals: async ({ known }) => (await load()).listing(known),
    editEval: async (change) => {
      (await load()).edit(change);
    },
    runEvals: async (order) => (await load()).run(order),
    stopEvals: async ({ connection }) => (await load()).runnerOf(connection).stop(),
    clearEvalResults: async ({ connection }) => {
      (await load()).boardOf(connection)?.clear();
    },
    tuneDescription: async (change) => {
      (await load()).runnerOf(change.connection).board.tune(change);
    },
    evalResults: async ({ connection, known }) =>
      (await load()).boardOf(connection)?.resultsAfter(known) ?? null,
    scoreDetail: async ({ connection, serial }) =>
      (await load()).boardOf(connection)?.detailOf(serial) ?? null,
  };
}
