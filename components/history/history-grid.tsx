import { useId, type KeyboardEvent, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { rowForKey } from '@/components/ui/row-keys';
import { VirtualRows, type RowsInView } from '@/components/ui/virtual-rows';
import type { Row } from '@/lib/trace/rows';
import { HistoryHeader, HistoryRow, ROW_HEIGHT, type TimeSpan } from './history-row';
import { useRowsInView } from './use-rows-in-view';

interface Props {
  connection: string;
  selected: Row | undefined;
  onSelect: (row: Row) => void;
}

export function HistoryGrid({ connection, selected, onSelect }: Props): ReactElement {
  const id = useId();
  const { total, rows, start, onView } = useRowsInView(connection, 'all');
  const navigate = (event: KeyboardEvent): void => {
    const index = rowForKey(event, selected?.index ?? total, total);
    if (index !== undefined) ask('row', { connection, index }).then(onSelect, showNotice);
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
      aria-activedescendant={selected && `${id}-${selected.index}`}
      className="flex-1"
      count={total}
      rowHeight={ROW_HEIGHT}
      overscan={30}
      header={<HistoryHeader />}
      reveal={selected?.index}
      onView={onView}
      onKeyDown={navigate}
      renderRow={(index, view) => {
        const row = rows[index - start];
        if (!row) return <div key={index} role="presentation" className="h-6 border-b" />;
        return (
          <HistoryRow
            key={index}
            id={`${id}-${index}`}
            row={row}
            span={spanOf(view)}
            selected={index === selected?.index}
            onSelect={() => {
              onSelect(row);
            }}
          />
        );
      }}
    />
  );
}
