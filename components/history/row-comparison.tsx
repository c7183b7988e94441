import { useMemo, type ReactElement } from 'react';
import { useEvent, useRow } from '@/components/state/trace-queries';
import { Hint } from '@/components/ui/hint';
import { JsonDifference } from '@/components/ui/json-difference';
import type { Json } from '@/lib/json/value';
import type { Row } from '@/lib/session/rows';
import { formatClock } from '@/lib/text/units';
import { comparableExchange } from '@/lib/trace/comparable';

export function RowComparison({
  connection,
  pinned,
  row,
}: {
  connection: string;
  pinned: Row;
  row: Row;
}): ReactElement {
  const before = useComparable(connection, useRow(connection, pinned));
  const after = useComparable(connection, row);
  if (pinned.index === row.index)
    return <Hint>Select another row, to compare it with this one.</Hint>;
  return (
    <>
      <div className="code shrink-0 px-3.5 pt-1.5 *:truncate">
        <p className="text-bad">- {titleOf(pinned)}</p>
        <p className="text-good">+ {titleOf(row)}</p>
      </div>
      {before !== undefined && after !== undefined && (
        <JsonDifference before={before} after={after} />
      )}
    </>
  );
}

function useComparable(connection: string, row: Row): Json | undefined {
  const { data: first } = useEvent(connection, row.event);
  const { data: answer } = useEvent(connection, row.answer);
  const isRead = answer !== undefined || row.answer === undefined;
  return useMemo(
    () => (first && isRead ? comparableExchange(first, answer) : undefined),
    [first, answer, isRead],
  );
}

function titleOf({ time, method, name }: Row): string {
  return `${formatClock(time)} ${method} ${name}`;
}
