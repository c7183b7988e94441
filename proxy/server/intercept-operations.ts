import type { InterceptOutputs } from '@/lib/bridge/intercept-contract';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Breakpoints } from '@/proxy/intercept/breakpoints';
import type { Handlers } from './handlers';
import type { Pages } from './pages';

export function interceptOperations(
  workspace: Workspace,
  pages: Pages,
  home: string,
): Pick<Handlers, keyof InterceptOutputs> {
  let starting: Promise<Breakpoints> | undefined;
  const breakpoints = (): Promise<Breakpoints> =>
    (starting ??= import('./interception').then(({ startInterception }) =>
      startInterception(workspace, pages, home),
    ));
  return {
    findTaps: async () => {
      await breakpoints();
    },
    saveInterceptRule: async ({ id, rule }) => {
      (await breakpoints()).save(rule, id);
    },
    switchInterceptRule: async ({ id, isOn }) => {
      (await breakpoints()).switch(id, isOn);
    },
    removeInterceptRule: async ({ id }) => {
      (await breakpoints()).remove(id);
    },
    stopIntercepting: async () => {
      (await breakpoints()).stop();
    },
    heldText: async ({ id }) => (await breakpoints()).textOf(id) ?? null,
    settleHeld: async ({ id, decision }) => (await breakpoints()).settle(id, decision),
  };
}
