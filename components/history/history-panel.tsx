import { useMemo, type ReactElement, type ReactNode } from 'react';
import { LogLevelSelect } from '@/components/content/log-level-select';
import { isReadOnly } from '@/components/content/read-only';
import { ask } from '@/components/state/bridge';
import { updateHistoryPane, useHistoryPane } from '@/components/state/history-pane';
import { showNotice } from '@/components/state/notices';
import { useRowMarks } from '@/components/state/row-marks';
import { storeText, useStoredText } from '@/components/state/stored-text';
import { Checkbox } from '@/components/ui/checkbox';
import { Hint } from '@/components/ui/hint';
import { Tabs } from '@/components/ui/tabs';
import type { ConnectionState } from '@/lib/bridge/state';
import { messageOf } from '@/lib/errors';
import { parseFilter } from '@/lib/filter/parse-filter';
import { localize, t } from '@/lib/i18n/text';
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
    updateHistoryPane(id, { selected: row, focus: undefined }, { series: by && 'row-keys' });
  };
  const hidesStderr = useStoredText(HIDES_STDERR_KEY) === 'true';
  const hideStderr = (hides: boolean): void => {
    storeText(HIDES_STDERR_KEY, String(hides));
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
    <Hint>{localize(fault)}</Hint>
  ) : (
    <HistoryGrid connection={id} filter={wholeFilter} selected={selected} onSelect={select} />
  );
  return (
    <Tabs
      label={t`Records`}
      selection={[
        tab,
        (chosen) => {
          updateHistoryPane(id, { tab: chosen });
        },
      ]}
      aside={asides[tab]}
      tabs={[
        { id: 'History', title: t`History`, content: history },
        {
          id: 'Server output',
          title: t`Server output`,
          content: <ServerOutput connection={connection} onSelect={select} />,
        },
        { id: 'Logs', title: t`Logs`, content: <Logs connection={connection} onSelect={select} /> },
        {
          id: 'Problems',
          title: t`Problems`,
          count: <ProblemCount connection={id} />,
          content: <ProblemsTab connection={id} silenced={spec.silenced} />,
        },
      ]}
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
