import { useState, type ReactElement } from 'react';
import { STATUS_TONES } from '@/components/content/status-label';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { at, type Json } from '@/lib/json/value';
import { messagesIn } from '@/lib/protocol/message';
import { formatBytes, formatClock, formatDuration } from '@/lib/text/units';
import type { Row } from '@/lib/trace/rows';
import { ResultBody } from './result-body';

interface Props {
  connection: string;
  calls: Row[] | undefined;
  outputSchema: Json | undefined;
  onRestore?: (args: Json) => void;
}

export function ResultPane({ connection, calls, outputSchema, onRestore }: Props): ReactElement {
  const latest = calls?.at(-1);
  // An earlier run stays open only until there is a newer one.
  const [reopened, setReopened] = useState<{ row: number; whenLatest: number | undefined }>();
  const tab = useState<string>();
  const row =
    calls?.find(({ index }) => index === reopened?.row && reopened.whenLatest === latest?.index) ??
    latest;

  const restore = async ({ event: position }: Row): Promise<void> => {
    const [event] = await ask('events', { connection, positions: [position] });
    if (event?.kind === 'frame')
      onRestore?.(at(messagesIn(event.raw), 0, 'params', 'arguments') ?? {});
  };

  return (
    <section aria-label="Result" className="flex min-h-0 flex-1 flex-col">
      <div className="flex min-h-14 shrink-0 flex-wrap items-center gap-x-2 px-3.5 pt-1">
        <h2 className="font-semibold">Result</h2>
        {row && <Badge tone={STATUS_TONES[row.status]}>{row.status}</Badge>}
        {row?.duration !== undefined && (
          <span className="text-muted">
            {formatDuration(row.duration)} · {formatBytes(row.size)}
          </span>
        )}
        <span className="ml-auto" />
        {row && onRestore && (
          <Button look="quiet" onClick={() => void restore(row).catch(showNotice)}>
            Restore arguments
          </Button>
        )}
        {calls && calls.length > 1 && (
          <select
            aria-label="Earlier runs"
            className="control field-sizing-content w-auto border-line px-1"
            value={row?.index}
            onChange={({ target }) => {
              setReopened({ row: Number(target.value), whenLatest: latest?.index });
            }}
          >
            {calls
              .map(({ index, time, status }, position) => (
                <option key={index} value={index}>
                  Run {position + 1} of {calls.length}
                  {index !== row?.index && ` · ${formatClock(time).slice(0, 8)} · ${status}`}
                </option>
              ))
              .reverse()}
          </select>
        )}
      </div>
      {row ? (
        <ErrorBoundary key={row.index}>
          <ResultBody connection={connection} row={row} outputSchema={outputSchema} tab={tab} />
        </ErrorBoundary>
      ) : (
        calls && <Hint>Press Run to see the result here.</Hint>
      )}
    </section>
  );
}
