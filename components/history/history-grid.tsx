import clsx from 'clsx';
import { useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Hint } from '@/components/ui/hint';
import { rowForKey } from '@/components/ui/row-keys';
import { VirtualRows, type RowsInView } from '@/components/ui/virtual-rows';
import type { Row } from '@/lib/trace/rows';
import { HistoryHeader, HistoryRow, ROW_HEIGHT, type TimeSpan } from './history-row';
import { useRowsInView } from './use-rows-in-view';

interface Props {
  connection: string;
  filter: string;
  selected: Row | undefined;
  onSelect: (row: Row) => void;
}

export function HistoryGrid({ connection, filter, selected, onSelect }: Props): ReactElement {
  const id = useId();
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const { total, rows, start, searched, fault, onView, withRowAt } = useRowsInView(connection, {
    filter,
    unfolded,
  });
  // The selected row's place under one filter, which is not its index if rows are left out.
  const [cursor, setCursor] = useState<{ filter: string; place: number }>();
  const position = cursor?.filter === filter ? cursor.place : undefined;
  const selectAt = (place: number, row: Row | undefined): void => {
    setCursor({ filter, place });
    if (row) onSelect(row);
  };
  const toggle = ({ index, burst }: Row): void => {
    if (burst)
      setUnfolded(burst.isOpen ? unfolded.filter((row) => row !== index) : [...unfolded, index]);
  };
  const navigate = (event: KeyboardEvent): void => {
    const current = position === undefined ? undefined : rows[position - start];
    const opposite = current?.burst?.isOpen ? 'ArrowLeft' : 'ArrowRight';
    if (current && (event.key === 'Enter' || event.key === opposite)) toggle(current);
    const place = rowForKey(event, position ?? total, total);
    if (place === undefined) return;
    withRowAt(place, (row) => {
      selectAt(place, row);
    });
  };
  const spanOf = ({ first, end }: RowsInView): TimeSpan => {
    const visible = rows.slice(Math.max(0, first - start), Math.max(0, end - start));
    const ends = visible.map(({ time, duration = 0 }) => time + duration);
    return { from: visible[0]?.time ?? 0, to: Math.max(0, ...ends) };
  };

  return (
    <>
      <VirtualRows
        follow
        role="grid"
        aria-label="History"
        aria-rowcount={total + 1}
        aria-activedescendant={position === undefined ? undefined : `${id}-${position}`}
        aria-busy={searched !== undefined}
        className={clsx('@container', total > 0 ? 'flex-1' : 'shrink-0')}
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
              selected={row.index === selected?.index && !row.burst === !selected.burst}
              onSelect={() => {
                selectAt(index, row);
                toggle(row);
              }}
            />
          );
        }}
      />
      {searched !== undefined && (
        <p className="shrink-0 border-t px-2 text-xs leading-6 text-muted">
          Searching… {Math.floor(searched * 100)}%
        </p>
      )}
      {searched === undefined && total === 0 && filter !== '' && (
        <Hint>{fault ?? 'No row matches the filter. Shorten it, or clear it.'}</Hint>
      )}
    </>
  );
}
