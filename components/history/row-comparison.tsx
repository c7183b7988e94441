import { useMemo, type ReactElement } from 'react';
import { useEvent, useExchange, useRow } from '@/components/state/trace-queries';
import { Hint } from '@/components/ui/hint';
import { JsonDifference } from '@/components/ui/json-difference';
import type { ExchangeState } from '@/lib/chat/exchange-state';
import { t } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { localizeRow } from '@/lib/session/own-words';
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
    return <Hint>{t`Select another row, to compare it with this one.`}</Hint>;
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
  const isModel = row.kind === 'model';
  const { data: exchange } = useExchange(connection, isModel ? first?.seq : undefined);
  const isRead = isModel ? !!exchange : answer !== undefined || row.answer === undefined;
  return useMemo(() => {
    if (!first || !isRead) return undefined;
    if (!exchange) return comparableExchange(first, answer);
    return { ...comparableExchange(first, undefined), response: comparableReply(exchange) };
  }, [first, answer, exchange, isRead]);
}

/** The sum of a model's stream, without the ids of its calls. */
function comparableReply({ reply, body, diagnosis }: ExchangeState): Json {
  if (!reply || diagnosis) return body.raw || (diagnosis?.cause ?? '');
  const { reasoning, text, calls } = reply;
  return { reasoning, text, calls: calls.map((call) => `${call.name} ${call.arguments}`) };
}

function titleOf(row: Row): string {
  const { time, method, name } = localizeRow(row);
  return `${formatClock(time)} ${method} ${name}`;
}
