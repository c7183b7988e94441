import { useMemo, useSyncExternalStore } from 'react';
import type { ItemRef } from '@/lib/problems/problem';

const ROUTE_KEYS = ['server', 'panel', 'item', 'form'] as const;

/**
 * What is on screen, kept in the address so that Back and reload work. An address only selects
 * what is already open. It never starts a server, connects or makes a call.
 */
export type Route = Partial<Record<(typeof ROUTE_KEYS)[number], string>>;

const NAVIGATED = 'mcp-inspect:navigated';

export function useRoute(): Route {
  const search = useSyncExternalStore(
    subscribe,
    () => location.search,
    () => '',
  );
  return useMemo(() => Object.fromEntries(new URLSearchParams(search)), [search]);
}

/** Changes the given parts of the address, and keeps the rest. */
export function goTo(change: Route, { replace = false } = {}): void {
  const route: Route = { ...Object.fromEntries(new URLSearchParams(location.search)), ...change };
  const query = new URLSearchParams(
    ROUTE_KEYS.flatMap((key) => (route[key] === undefined ? [] : [[key, route[key]]])),
  );
  const search = query.size > 0 ? `?${query.toString()}` : '';
  if (search === location.search) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', location.pathname + search);
  dispatchEvent(new Event(NAVIGATED));
}

export function goToItem({ kind, address }: ItemRef, server?: string): void {
  const panel = kind === 'templates' ? 'resources' : kind;
  goTo({ ...(server && { server }), panel, item: address, form: undefined });
}

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  for (const type of ['popstate', NAVIGATED])
    addEventListener(type, onChange, { signal: listening.signal });
  return () => {
    listening.abort();
  };
}
