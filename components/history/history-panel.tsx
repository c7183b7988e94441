import { useState, type ReactElement } from 'react';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import { Tabs } from '@/components/ui/tabs';
import type { ConnectionState } from '@/lib/bridge/state';
import type { Row } from '@/lib/trace/rows';
import { HistoryGrid } from './history-grid';
import { RowDetail } from './row-detail';
import { ServerOutput } from './server-output';

export function HistoryPanel({
  connection: { id, spec },
}: {
  connection: ConnectionState;
}): ReactElement {
  const [selected, select] = useState<Row>();
  return (
    <SplitView id="history" size="69.5%">
      <Tabs
        label="Records"
        tabs={{
          History: <HistoryGrid connection={id} selected={selected} onSelect={select} />,
          'Server output': (
            <ServerOutput
              connection={id}
              isProcess={spec.target.kind !== 'url'}
              onSelect={select}
            />
          ),
        }}
      />
      <section aria-label="Selected row" className="flex min-h-0 flex-1 flex-col">
        <ErrorBoundary>
          {selected ? (
            <RowDetail connection={id} row={selected} />
          ) : (
            <Hint>Select a row to see exactly what crossed the wire.</Hint>
          )}
        </ErrorBoundary>
      </section>
    </SplitView>
  );
}
