import type { InterceptState } from '@/lib/bridge/intercept-contract';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Workspace } from '@/proxy/connection/workspace';
import { Breakpoints } from '@/proxy/intercept/breakpoints';
import { interceptStep } from '@/proxy/intercept/intercept-step';
import { TapListener } from '@/proxy/intercept/tap-listener';
import type { Pages } from './pages';

/** Joins an inspector's breakpoints to its pages, to Chat's calls and to taps. */
export async function startInterception(
  workspace: Workspace,
  pages: Pages,
  home: string,
): Promise<Breakpoints> {
  const breakpoints = new Breakpoints();
  let fault: string | undefined;
  const announce = (): void => {
    const state = (): InterceptState => ({ ...breakpoints.state, taps: taps.targets, fault });
    pages.announce(() => ({ type: 'intercept', state: state() }));
  };
  const taps = new TapListener(breakpoints.on('change', announce), announce);
  const stopWatching = pages.watch((hasPage) => {
    breakpoints.setHasPage(hasPage);
  });
  pages.once('close', () => {
    stopWatching();
    taps.close();
  });
  workspace.steps.push(
    interceptStep(
      () => [breakpoints],
      (request, run) => workspace.all.some((connection) => connection.isFromChat(request, run)),
    ),
  );
  await taps.listen(home).catch((error: unknown) => {
    fault = msg`Taps cannot connect to this inspector, so only Chat’s calls are intercepted. ${messageOf(error)}`;
  });
  announce();
  return breakpoints;
}
