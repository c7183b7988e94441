import clsx from 'clsx';
import { useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { updateHistoryPane, useHistoryPane } from '@/components/state/history-pane';
import { useRowMarks } from '@/components/state/row-marks';
import { Hint } from '@/components/ui/hint';
import { rowForKey } from '@/components/ui/row-keys';
import { VirtualRows, type RowsInView } from '@/components/ui/virtual-rows';
import { localize, t } from '@/lib/i18n/text';
import { isOutput, type Row } from '@/lib/session/rows';
import { ClearedNote } from './clear-history';
import { PinnedRows } from './pinned-rows';
import { useQuickActions } from './use-quick-actions';
import { HistoryHeader, HistoryRow, ROW_HEIGHT, type TimeSpan } from './history-row';
import { useRevealSelected } from './use-reveal-selected';
import { useRowsInView } from './use-rows-in-view';

interface Props {
  connection: string;
  filter: string;
  selected: Row | undefined;
  onSelect: (row: Row, by?: 'key') => void;
}

export function HistoryGrid({ connection, filter, selected, onSelect }: Props): ReactElement {
  const id = useId();
  const { unfolded } = useHistoryPane(connection);
  const [{ cleared }] = useRowMarks(connection);
  const actionsOf = useQuickActions(connection);
  const view = { filter, unfolded, cleared };
  const { total, rows, start, searched, fault, onView, withRowAt } = useRowsInView(
    connection,
    view,
  );
  const [revealed, reveal] = useState<{ filter: string; line: number }>();
  const offset = rows.findIndex(
    (row) =>
      row.index === selected?.index && (isOutput(row.kind) || !row.burst === !selected.burst),
  );
  // The selected row's line number, or undefined if that row is not among the fetched rows.
  const position = offset < 0 ? undefined : start + offset;
  const revealable = total > 0 && searched === undefined ? selected?.index : undefined;
  useRevealSelected(connection, view, { index: revealable, line: position }, (line) => {
    reveal({ filter, line });
  });
  const toggle = ({ index, kind, burst }: Row): void => {
    if (burst && !isOutput(kind))
      updateHistoryPane(connection, {
        unfolded: burst.isOpen ? unfolded.filter((row) => row !== index) : [...unfolded, index],
      });
  };
  const selectAt = (line: number): void => {
    withRowAt(line, (row) => {
      reveal({ filter, line });
      if (row) onSelect(row, 'key');
    });
  };
  const navigate = (event: KeyboardEvent): void => {
    const current = rows[offset];
    const toggleKey = current?.burst?.isOpen ? 'ArrowLeft' : 'ArrowRight';
    if (current && (event.key === 'Enter' || event.key === toggleKey)) toggle(current);
    const line = rowForKey(event, position ?? total, total);
    if (line === undefined) return;
    if (current || !selected) selectAt(line);
    else
      ask('lineOfRow', { connection, view, index: selected.index }).then((from) => {
        const to = rowForKey(event, from, total) ?? line;
        // A hidden row has a fractional line number, so round to the adjacent line.
        selectAt(to > from ? Math.floor(to) : Math.ceil(to));
      }, showNotice);
  };
  const spanOf = ({ first, end }: RowsInView): TimeSpan => {
    const visible = rows.slice(Math.max(0, first - start), Math.max(0, end - start));
    const ends = visible.map(({ time, duration = 0 }) => time + duration);
    return { from: visible[0]?.time ?? 0, to: Math.max(0, ...ends) };
  };

  return (
    <>
      <PinnedRows connection={connection} selected={selected} onSelect={onSelect} />
      <VirtualRows
        follow
        role="grid"
        aria-label={t`History`}
        aria-rowcount={total + 1}
        aria-activedescendant={position === undefined ? undefined : `${id}-${position}`}
        aria-busy={searched !== undefined}
        className={clsx('@container', total > 0 ? 'flex-1' : 'shrink-0')}
        count={total}
        rowHeight={ROW_HEIGHT}
        overscan={30}
        header={<HistoryHeader />}
        reveal={revealed?.filter === filter ? revealed.line : undefined}
        onView={onView}
        onKeyDown={navigate}
        renderRow={(index, inView) => {
          const row = rows[index - start];
          if (!row) return <div key={index} role="presentation" className="h-6 border-b" />;
          return (
            <HistoryRow
              key={index}
              id={`${id}-${index}`}
              row={row}
              position={index}
              span={spanOf(inView)}
              actions={actionsOf(row)}
              selected={index === position}
              onSelect={() => {
                reveal({ filter, line: index });
                onSelect(row);
                toggle(row);
              }}
            />
          );
        }}
      />
      {searched !== undefined && (
        <p className="shrink-0 border-t px-2 text-xs leading-6 text-muted">
          {t`Searching… ${Math.floor(searched * 100)}%`}
        </p>
      )}
      {searched === undefined && total === 0 && filter !== '' && (
        <Hint>{localize(fault) ?? t`No row matches the filter. Shorten it, or clear it.`}</Hint>
      )}
      <ClearedNote connection={connection} />
    </>
  );
}
