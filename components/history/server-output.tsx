import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Hint } from '@/components/ui/hint';
import { VirtualRows } from '@/components/ui/virtual-rows';
import { excerpt } from '@/lib/text/plain';
import { formatClock } from '@/lib/text/units';
import type { Row } from '@/lib/trace/rows';
import { useRowsInView } from './use-rows-in-view';

const ROW_HEIGHT = 20;
/** A longer line is cut here, and opens whole on a click. */
const MAX_LINE_BYTES = 4000;

interface Props {
  connection: string;
  isProcess: boolean;
  onSelect: (row: Row) => void;
}

export function ServerOutput({ connection, isProcess, onSelect }: Props): ReactElement {
  const { total, rows, start, onView } = useRowsInView(connection, 'output');
  const lines = useWholeLines(connection, rows);
  if (!isProcess)
    return (
      <Hint>mcp-inspect did not start this server, so its output is wherever it was started.</Hint>
    );
  return (
    <>
      <VirtualRows
        follow
        wide
        role="log"
        aria-label="Server output"
        aria-live="off"
        className="code"
        count={total}
        rowHeight={ROW_HEIGHT}
        onView={onView}
        renderRow={(index) => {
          const row = rows[index - start];
          if (!row) return <div key={index} className="h-5" />;
          const isDivider = row.kind === 'lifecycle';
          return (
            <div
              key={index}
              className={clsx(
                'flex h-5 gap-3 px-2 whitespace-pre',
                isDivider ? 'bg-shade text-muted' : 'hover:bg-shade',
              )}
              onClick={() => {
                onSelect(row);
              }}
            >
              <span className="text-muted select-none">{formatClock(row.time)}</span>
              {row.status === 'problem' && <span className="text-bad select-none">stdout</span>}
              <span>
                {isDivider ? `${row.method} ${row.name}` : (lines?.get(row.event) ?? row.name)}
              </span>
            </div>
          );
        }}
      />
      {total === 1 && <Hint>What the server writes to stderr appears here.</Hint>}
    </>
  );
}

/** A row holds only the start of its line, so the rest is read for those that were cut. */
function useWholeLines(connection: string, rows: Row[]): Map<number, string> | undefined {
  const positions = rows
    .filter(({ name, size }) => name.endsWith('…') && size <= MAX_LINE_BYTES)
    .map(({ event }) => event);
  return useQuery({
    queryKey: ['lines', connection, positions],
    queryFn: async () => {
      const events = await ask('events', { connection, positions });
      return new Map(
        events.map((event, index) => [
          positions[index] ?? 0,
          'raw' in event ? excerpt(event.raw, MAX_LINE_BYTES) : '',
        ]),
      );
    },
    enabled: positions.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}
