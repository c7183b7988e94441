import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { ask } from '@/components/state/bridge';
import { Hint } from '@/components/ui/hint';
import { rowForKey } from '@/components/ui/row-keys';
import { VirtualRows } from '@/components/ui/virtual-rows';
import { logLine } from '@/lib/protocol/logs';
import { messagesIn } from '@/lib/protocol/message';
import { localizeRow } from '@/lib/session/own-words';
import type { Row, HistoryView } from '@/lib/session/rows';
import { excerpt } from '@/lib/text/plain';
import { formatClock } from '@/lib/text/units';
import type { TraceEvent } from '@/lib/trace/events';
import { useRowsInView } from './use-rows-in-view';

const ROW_HEIGHT = 20;
/** A longer line is truncated. Clicking the line shows it in full. */
const MAX_LINE_BYTES = 4000;

interface Props {
  connection: string;
  view: HistoryView;
  label: string;
  /** Shown while the list is empty. */
  hint: string;
  onSelect: (row: Row, by?: 'key') => void;
  children: (row: Row, text: string) => ReactNode;
}

/** A view of History as lines of text, as a terminal would show them. */
export function LineList({
  connection,
  view,
  label,
  hint,
  onSelect,
  children,
}: Props): ReactElement {
  const { total, rows, start, onView, withRowAt } = useRowsInView(connection, view);
  const lines = useWholeLines(connection, rows);
  const [cursor, setCursor] = useState<number>();
  const navigate = (event: KeyboardEvent): void => {
    const line = rowForKey(event, cursor ?? total, total);
    if (line === undefined) return;
    setCursor(line);
    withRowAt(line, (row) => {
      if (row) onSelect(row, 'key');
    });
  };
  return (
    <>
      <VirtualRows
        follow
        wide
        role="log"
        aria-label={label}
        aria-live="off"
        className="code"
        count={total}
        rowHeight={ROW_HEIGHT}
        reveal={cursor}
        onView={onView}
        onKeyDown={navigate}
        renderRow={(index) => {
          const row = rows[index - start];
          if (!row) return <div key={index} className="h-5" />;
          const shown = localizeRow(row);
          return (
            <div
              key={index}
              className={clsx(
                'flex h-5 gap-3 px-2 whitespace-pre',
                index === cursor ? 'bg-selected' : 'hover:bg-shade',
              )}
              onClick={() => {
                setCursor(index);
                onSelect(row);
              }}
            >
              <span className="text-muted select-none">{formatClock(row.time)}</span>
              {children(shown, (lines?.get(row.event) ?? shown.name).replaceAll('\n', ' ↵ '))}
            </div>
          );
        }}
      />
      {rows.every(({ kind }) => kind === 'lifecycle') && <Hint>{hint}</Hint>}
    </>
  );
}

/** A row holds only the start of its line, so this fetches the full text of truncated lines. */
function useWholeLines(connection: string, rows: Row[]): Map<number, string> | undefined {
  const positions = rows
    .filter(
      ({ kind, name, size }) =>
        kind !== 'lifecycle' && name.endsWith('…') && size <= MAX_LINE_BYTES,
    )
    .map(({ event }) => event);
  return useQuery({
    queryKey: ['lines', connection, positions],
    queryFn: async () => {
      const events = await ask('events', { connection, positions });
      return new Map(
        events.map((event, index) => [
          positions[index] ?? 0,
          excerpt(lineOf(event), MAX_LINE_BYTES),
        ]),
      );
    },
    enabled: positions.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}

function lineOf(event: TraceEvent): string {
  if (event.kind === 'frame') return logLine(messagesIn(event.raw)[0]?.params);
  return 'raw' in event ? event.raw : '';
}
