import type { ReactElement } from 'react';
import { LazyAppView } from '@/components/app-view/lazy-app-view';
import { useRequestOfRow } from '@/components/state/trace-queries';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { objectAt, stringAt } from '@/lib/json/value';
import type { CallState } from '@/lib/session/state';

/** The view of a call in Result. It starts with the call, as it does in a host. */
export function ResultApp({
  connection,
  call: { first, last, phase },
  uri,
}: {
  connection: string;
  call: CallState;
  uri: string;
}): ReactElement | undefined {
  const params = objectAt(useRequestOfRow(connection, first), 'params');
  return (
    params && (
      <ErrorBoundary>
        <LazyAppView
          connection={connection}
          tool={stringAt(params, 'name') ?? ''}
          uri={uri}
          input={objectAt(params, 'arguments') ?? {}}
          last={phase === 'running' ? undefined : last}
        />
      </ErrorBoundary>
    )
  );
}
