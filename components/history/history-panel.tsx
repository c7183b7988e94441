import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { updateHistoryPane, useHistoryPane } from '@/components/state/history-pane';
import { Checkbox } from '@/components/ui/checkbox';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import { Tabs } from '@/components/ui/tabs';
import type { ConnectionState } from '@/lib/bridge/state';
import { messageOf } from '@/lib/errors';
import { parseFilter } from '@/lib/filter/filter';
import type { Row } from '@/lib/session/rows';
import { ClearButton } from './clear-history';
import { ExportMenu } from './export-menu';
import { FilterBox } from './filter-box';
import { HistoryGrid } from './history-grid';
import { LogLevelSelect, Logs } from './logs';
import { ProblemCount, ProblemsTab } from './problems-tab';
import { RowDetail } from './row-detail';
import { ServerOutput } from './server-output';

const HIDES_STDERR_KEY = 'mcp-inspect.hides-stderr';

export function HistoryPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, spec } = connection;
  const { tab, filter, selected } = useHistoryPane(id);
  const select = (row: Row): void => {
    updateHistoryPane(id, { selected: row, focus: undefined });
  };
  const [hidesStderr, setHidesStderr] = useState(
    () => localStorage.getItem(HIDES_STDERR_KEY) === 'true',
  );
  const hideStderr = (hides: boolean): void => {
    setHidesStderr(hides);
    localStorage.setItem(HIDES_STDERR_KEY, String(hides));
  };
  const fault = useMemo(() => faultIn(filter), [filter]);
  const hasStderr = spec.target.kind !== 'url';
  const wholeFilter = hasStderr && hidesStderr ? `-kind:stderr ${filter}` : filter;

  const asides: Record<string, ReactNode> = {
    History: (
      <>
        <FilterBox
          filter={filter}
          isFaulty={fault !== undefined}
          onChange={(typed) => {
            updateHistoryPane(id, { filter: typed });
          }}
        />
        {hasStderr && (
          <span className="shrink-0 text-xs text-muted">
            <Checkbox checked={hidesStderr} onChange={hideStderr}>
              Hide stderr
            </Checkbox>
          </span>
        )}
        <ClearButton connection={id} />
        <ExportMenu connection={id} filter={wholeFilter} />
      </>
    ),
    Logs: !isReadOnly(connection) && <LogLevelSelect connection={connection} />,
  };
  const history = fault ? (
    <Hint>{fault}</Hint>
  ) : (
    <HistoryGrid connection={id} filter={wholeFilter} selected={selected} onSelect={select} />
  );
  return (
    <SplitView id="history" size="69.5%">
      <Tabs
        label="Records"
        selection={[
          tab,
          (title) => {
            updateHistoryPane(id, { tab: title });
          },
        ]}
        aside={asides[tab]}
        counts={{ Problems: <ProblemCount connection={id} /> }}
        tabs={{
          History: history,
          'Server output': <ServerOutput connection={connection} onSelect={select} />,
          Logs: <Logs connection={connection} onSelect={select} />,
          Problems: <ProblemsTab connection={id} silenced={spec.silenced} />,
        }}
      />
      <section aria-label="Selected row" className="flex min-h-0 flex-1 flex-col">
        <ErrorBoundary>
          {selected ? (
            <RowDetail connection={connection} row={selected} />
          ) : (
            <Hint>Select a row to see exactly what crossed the wire.</Hint>
          )}
        </ErrorBoundary>
      </section>
    </SplitView>
  );
}

function faultIn(filter: string): string | undefined {
  try {
    parseFilter(filter);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
