import { useMemo, type ReactElement } from 'react';
import { LazyAppView } from '@/components/app-view/lazy-app-view';
import { useEvent } from '@/components/state/trace-queries';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { objectAt, stringAt } from '@/lib/json/value';
import { messagesIn } from '@/lib/protocol/message';
import type { CallState } from '@/lib/session/state';
import { frameText } from '@/lib/trace/events';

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
  const { data: request } = useEvent(connection, first.event);
  const params = useMemo(
    () => request && objectAt(messagesIn(frameText(request)), 0, 'params'),
    [request],
  );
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
