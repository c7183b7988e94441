import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { LogLevelSelect } from '@/components/content/log-level-select';
import { isReadOnly } from '@/components/content/read-only';
import { ask } from '@/components/state/bridge';
import { updateHistoryPane, useHistoryPane } from '@/components/state/history-pane';
import { showNotice } from '@/components/state/notices';
import { useRowMarks } from '@/components/state/row-marks';
import { Checkbox } from '@/components/ui/checkbox';
import { Hint } from '@/components/ui/hint';
import { Tabs } from '@/components/ui/tabs';
import type { ConnectionState } from '@/lib/bridge/state';
import { messageOf } from '@/lib/errors';
import { parseFilter } from '@/lib/filter/parse-filter';
import { t } from '@/lib/i18n/text';
import type { Row } from '@/lib/session/rows';
import { ClearButton } from './clear-history';
import { ExportMenu } from './export-menu';
import { FilterBox } from './filter-box';
import { HistoryGrid } from './history-grid';
import { Logs } from './logs';
import { ProblemCount, ProblemsTab } from './problems-tab';
import { ServerOutput } from './server-output';

const HIDES_STDERR_KEY = 'mcp-inspect.hides-stderr';

export function HistoryPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, spec } = connection;
  const { tab, filter, selected } = useHistoryPane(id);
  const select = (row: Row, by?: 'key'): void => {
    updateHistoryPane(id, { selected: row, focus: undefined }, { series: by && t`row keys` });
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
  const [{ cleared }] = useRowMarks(id);
  const selectOnlyMatch = async (): Promise<void> => {
    const view = { filter: wholeFilter, unfolded: [], cleared };
    const { total, rows, searched } = await ask('rows', {
      connection: id,
      view,
      start: 0,
      count: 1,
    });
    if (rows[0] && total === 1 && searched === undefined) select(rows[0]);
  };

  const asides: Record<string, ReactNode> = {
    History: (
      <>
        <FilterBox
          filter={filter}
          isFaulty={fault !== undefined}
          onChange={(typed) => {
            updateHistoryPane(id, { filter: typed });
          }}
          onEnter={() => void selectOnlyMatch().catch(showNotice)}
        />
        {hasStderr && (
          <span className="shrink-0 text-xs text-muted">
            <Checkbox checked={hidesStderr} onChange={hideStderr}>
              {t`Hide stderr`}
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
    <Tabs
      label={t`Records`}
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
