import { useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { rowForKey } from '@/components/ui/row-keys';
import { VirtualRows, type RowsInView } from '@/components/ui/virtual-rows';
import type { HistoryView } from '@/lib/bridge/state';
import type { Row } from '@/lib/trace/rows';
import { HistoryHeader, HistoryRow, ROW_HEIGHT, type TimeSpan } from './history-row';
import { useRowsInView } from './use-rows-in-view';

interface Props {
  connection: string;
  view: HistoryView;
  selected: Row | undefined;
  onSelect: (row: Row) => void;
}

export function HistoryGrid({ connection, view, selected, onSelect }: Props): ReactElement {
  const id = useId();
  const { total, rows, start, onView } = useRowsInView(connection, view);
  // The selected row's place in this view, which is not its index if rows are left out.
  const [position, setPosition] = useState<number>();
  const selectAt = (place: number, row: Row | undefined): void => {
    setPosition(place);
    if (row) onSelect(row);
  };
  const navigate = (event: KeyboardEvent): void => {
    const place = rowForKey(event, position ?? total, total);
    if (place === undefined) return;
    ask('rows', { connection, view, start: place, count: 1 }).then((window) => {
      selectAt(place, window.rows[0]);
    }, showNotice);
  };
  const spanOf = ({ first, end }: RowsInView): TimeSpan => {
    const visible = rows.slice(Math.max(0, first - start), Math.max(0, end - start));
    const ends = visible.map(({ time, duration = 0 }) => time + duration);
    return { from: visible[0]?.time ?? 0, to: Math.max(0, ...ends) };
  };

  return (
    <VirtualRows
      follow
      role="grid"
      aria-label="History"
      aria-rowcount={total + 1}
      aria-activedescendant={position === undefined ? undefined : `${id}-${position}`}
      className="flex-1"
      count={total}
      rowHeight={ROW_HEIGHT}
      overscan={30}
      header={<HistoryHeader />}
      reveal={position}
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
            selected={row.index === selected?.index}
            onSelect={() => {
              selectAt(index, row);
            }}
          />
        );
      }}
    />
  );
}
