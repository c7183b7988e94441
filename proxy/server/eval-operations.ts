import type { EvalOutputs } from '@/lib/bridge/eval-contract';
import type { PageEvals } from '@/proxy/evals/page-evals';
import type { Handlers } from './handlers';

export function evalOperations(evalsFile: string | undefined): Pick<Handlers, keyof EvalOutputs> {
  let loading: Promise<PageEvals> | undefined;
  const load = (): Promise<PageEvals> =>
    (loading ??= import('@/proxy/evals/page-evals').then(
      ({ PageEvals }) => new PageEvals(evalsFile),
    ));
  return {
    evals: async ({ known }) => (await load()).listing(known),
    editEval: async (change) => {
      (await load()).edit(change);
    },
  };
}
