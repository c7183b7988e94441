import { notifyManager, QueryClient } from '@tanstack/react-query';

// By default each query waits for a timer before it renders, and a result needs two queries.
notifyManager.setScheduler((notify) => {
  queueMicrotask(notify);
});

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The proxy says when something has changed, and is reachable with no network.
      staleTime: Infinity,
      networkMode: 'always',
      retry: false,
      // Bodies can be huge: they are neither compared nor kept once off screen.
      structuralSharing: false,
      gcTime: 2000,
    },
    mutations: { networkMode: 'always' },
  },
});

export const MODELS_KEY = ['models'];
/** The key prefix of the queries about where a model's key comes from. */
export const KEY_STATES_KEY = [...MODELS_KEY, 'key'];

/** The key prefix of the queries that are refetched when a connection's trace grows. */
export function liveKey(connection: string): string[] {
  return ['live', connection];
}

export function problemsKey(connection: string): string[] {
  return ['problems', connection];
}

export function eventKey(connection: string, position: number | undefined): unknown[] {
  return ['event', connection, position];
}
