import { useState, type ReactElement } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import { Tabs } from '@/components/ui/tabs';
import type { ConnectionState } from '@/lib/bridge/state';
import type { Row } from '@/lib/trace/rows';
import { HistoryGrid } from './history-grid';
import { LogLevelSelect, Logs } from './logs';
import { RowDetail } from './row-detail';
import { ServerOutput } from './server-output';

const HIDES_STDERR_KEY = 'mcp-inspect.hides-stderr';

export function HistoryPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, spec } = connection;
  const [selected, select] = useState<Row>();
  const [tab, setTab] = useState('History');
  const [hidesStderr, setHidesStderr] = useState(
    () => localStorage.getItem(HIDES_STDERR_KEY) === 'true',
  );
  const view = hidesStderr ? 'quiet' : 'all';
  const hideStderr = (hides: boolean): void => {
    setHidesStderr(hides);
    localStorage.setItem(HIDES_STDERR_KEY, String(hides));
  };
  const asides: Record<string, ReactElement | false> = {
    History: spec.target.kind !== 'url' && (
      <span className="text-xs text-muted">
        <Checkbox checked={hidesStderr} onChange={hideStderr}>
          Hide stderr
        </Checkbox>
      </span>
    ),
    Logs: <LogLevelSelect connection={connection} />,
  };
  return (
    <SplitView id="history" size="69.5%">
      <Tabs
        label="Records"
        selection={[tab, setTab]}
        aside={asides[tab]}
        tabs={{
          History: (
            <HistoryGrid
              key={view}
              connection={id}
              view={view}
              selected={selected}
              onSelect={select}
            />
          ),
          'Server output': <ServerOutput connection={connection} onSelect={select} />,
          Logs: <Logs connection={connection} onSelect={select} />,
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
