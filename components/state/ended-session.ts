import { create } from 'zustand';
import { partsOf, ROW_KEYS, type Route } from './address';
import { ask, useBridge } from './bridge';
import { goTo, routeStore } from './route';

/** The address that named a connection which is no longer open, until the user has seen that. */
export const useEndedSession = create<{ route?: Route }>(() => ({}));

/**
 * Keeps an open connection in the address, because a row's number means nothing without it. If the
 * named connection is gone, the first one takes its place, with the same panel, item and filter.
 */
export function keepServerInAddress(): () => void {
  const stops = [
    routeStore.subscribe(() => {
      nameOpenServer({ wasJustClosed: false });
    }),
    useBridge.subscribe((_, { link, connections }) => {
      const { server } = routeStore.getState();
      const wasJustClosed = link === 'open' && connections.some(({ id }) => id === server);
      nameOpenServer({ wasJustClosed });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function nameOpenServer({ wasJustClosed }: { wasJustClosed: boolean }): void {
  const { link, connections } = useBridge.getState();
  const route = routeStore.getState();
  if (link !== 'open' || connections.some(({ id }) => id === route.server)) return;
  const server = connections[0]?.id;
  if (route.server === undefined) goTo({ ...route, server }, { replace: true });
  else if (wasJustClosed) goTo({ server, item: undefined }, { replace: true });
  else {
    useEndedSession.setState({ route });
    goTo({ ...route, ...partsOf({}, [...ROW_KEYS, 'run']), server }, { replace: true });
  }
}

/** Shows the ended session's trace as the address described it. No server is started. */
export async function openEndedSession(route: Route, trace: string): Promise<void> {
  goTo({ ...route, server: await ask('openTrace', { name: trace }), form: undefined });
  dismissEndedSession();
}

export function dismissEndedSession(): void {
  useEndedSession.setState({ route: undefined });
}
