import type { ReactElement } from 'react';
import { EventView } from '@/components/content/event-view';
import { ExceptionList } from '@/components/content/exception-list';
import { OutputLines } from '@/components/content/output-lines';
import { useOutputAround } from '@/components/state/server-output';
import { t } from '@/lib/i18n/text';
import type { Row } from '@/lib/session/rows';
import { formatCount } from '@/lib/text/units';

/** A line of output with the lines before and after it, under the exceptions that they hold. */
export function WholeOutput({
  connection,
  row,
}: {
  connection: string;
  row: Row;
}): ReactElement | null {
  const output = useOutputAround(connection, row.index);
  if (!output) return null;
  const { lines, exceptions, isPartial } = output;
  return (
    <>
      <div className="shrink-0 border-b px-3.5 py-2 empty:hidden">
        <ExceptionList exceptions={exceptions} />
        {isPartial && (
          <p className="text-xs text-muted">
            {t`This shows ${formatCount(lines.length, 'line')}. Server output has the rest.`}
          </p>
        )}
      </div>
      <div className="flex max-h-full shrink-0 flex-col">
        {lines.length === 1 && !isPartial ? (
          <EventView connection={connection} position={row.event} />
        ) : (
          <OutputLines lines={lines} />
        )}
      </div>
    </>
  );
}
