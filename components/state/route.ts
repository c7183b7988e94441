import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { ItemRef } from '@/lib/problems/problem';
import {
  HISTORY_KEYS,
  isSameRoute,
  ITEM_KEYS,
  partsOf,
  routeIn,
  searchOf,
  type Route,
  type RouteKey,
} from './address';

/** The parts that choose the main pane's content. */
const STAGE_KEYS = ['server', 'panel', 'item', 'form'] as const;
const RETRY_MS = 1000;

export interface Navigation {
  /** Adds no entry for Back. */
  replace?: boolean;
  /** Consecutive changes with the same name, such as the keystrokes in a filter, share one entry. */
  series?: string;
}

export const routeStore = create<Route>(() => ({}));

/** Each server's History is shown as it was left. */
const historyOfServer = new Map<string | undefined, Route>();
let lastSeries: string | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

/** Reads the address now, and after each Back or Forward. */
export function followAddress(): () => void {
  const read = (): void => {
    clearTimeout(retry);
    lastSeries = undefined;
    routeStore.setState(routeIn(location.search));
  };
  read();
  addEventListener('popstate', read);
  return () => {
    removeEventListener('popstate', read);
  };
}

/** Only the given parts are read, so that a change to another part renders nothing. */
export function useRoute(keys: readonly RouteKey[] = STAGE_KEYS): Route {
  return routeStore(useShallow((route) => partsOf(route, keys)));
}

/** State that is kept in the address, and adds no entry for Back. */
export function useRoutePart(key: RouteKey): [string | undefined, (value?: string) => void] {
  const set = (value?: string): void => {
    goTo({ [key]: value }, { replace: true });
  };
  return [routeStore((route) => route[key]), set];
}

/** Changes the given parts of the address. The rest are kept, unless they described what is left. */
export function goTo(change: Route, { replace = false, series }: Navigation = {}): void {
  const before = routeStore.getState();
  const route = routeAfter(change);
  if (isSameRoute(before, route)) return;
  if (before.server !== route.server) historyOfServer.set(before.server, before);
  const continuesSeries = series !== undefined && series === lastSeries;
  lastSeries = series;
  // The address comes first, because a listener of the store may navigate again.
  writeAddress(searchOf(route), replace || continuesSeries ? 'replaceState' : 'pushState');
  routeStore.setState(route);
}

export function goToItem({ kind, address }: ItemRef, server?: string): void {
  const panel = kind === 'templates' ? 'resources' : kind;
  goTo({ ...(server && { server }), panel, item: address, form: undefined });
}

function routeAfter(change: Route): Route {
  const before = routeStore.getState();
  const after = { ...before, ...change };
  const changes = (...keys: RouteKey[]): boolean => !isSameRoute(before, after, keys);
  return {
    ...before,
    ...(changes('server') && partsOf(historyOfServer.get(after.server) ?? {}, HISTORY_KEYS)),
    ...(changes('server', 'panel') && { find: undefined }),
    ...(changes('server', 'panel', 'item') && partsOf({}, ITEM_KEYS)),
    ...change,
  };
}

function writeAddress(search: string, method: 'pushState' | 'replaceState'): void {
  clearTimeout(retry);
  try {
    // Given its own state, Next's router leaves the change alone, and renders nothing.
    history[method](history.state, '', location.pathname + search);
  } catch {
    // When a key is held down, browsers refuse or ignore changes for a few seconds.
  }
  if (location.search !== search) retry = setTimeout(writeAddress, RETRY_MS, search, method);
}
