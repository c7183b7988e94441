import type { ReactElement } from 'react';
import { updateHistoryPane } from '@/components/state/history-pane';
import { showNotice } from '@/components/state/notices';
import { useProblemGroups } from '@/components/state/problems';
import { addServerTrace, openRelatedTrace, useRelatedTraces } from '@/components/state/timeline';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import { t } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import { storeTraceFile } from './open-trace-file';
import { TraceFileInput } from './trace-file-input';

const NAME_LENGTH = 60;

/** Leads from a model tap's trace to those of its servers, and from a server's to the model's. */
export function RelatedTracesBar({ connection }: { connection: string }): ReactElement | null {
  const related = useRelatedTraces(connection);
  if (!related || (related.side === 'models' && related.traces.length === 0)) return null;
  const { side, traces } = related;
  const serversLabel =
    traces.length > 0
      ? t`Shown with the traces of these servers:`
      : t`No tapped server’s tools are in these requests. Tap a server too, or add its trace, to see what the host changes.`;
  return (
    <section
      aria-label={t`Related traces`}
      className="flex max-h-20 shrink-0 flex-wrap items-baseline gap-x-3 overflow-auto border-b bg-shade px-3.5 py-1 text-xs leading-5"
    >
      <span className="text-muted">
        {side === 'models' ? t`A model tap was recording at the same time:` : serversLabel}
      </span>
      {traces.map(({ path, name, isUsed }) => (
        <span key={path} className="min-w-0">
          <Button
            look="link"
            title={path}
            onClick={() => void openRelatedTrace(connection, path).catch(showNotice)}
          >
            <Visible>{excerpt(name, NAME_LENGTH)}</Visible>
          </Button>
          {!isUsed && (
            <span className="ml-1.5 text-warn">{t`No request had its tools while it ran.`}</span>
          )}
        </span>
      ))}
      {side === 'servers' && (
        <>
          {traces.some(({ isUsed }) => isUsed) && <ChangeCount connection={connection} />}
          <TraceFileInput
            className="ml-auto"
            onFile={async (file) =>
              addServerTrace(connection, await storeTraceFile(file), file.name)
            }
          >
            {t`Add a server’s trace…`}
          </TraceFileInput>
        </>
      )}
    </section>
  );
}

function ChangeCount({ connection }: { connection: string }): ReactElement | null {
  const groups = useProblemGroups(connection);
  if (groups?.length === 0)
    return <span className="border-l pl-3 text-muted">{t`No change by the host was found.`}</span>;
  const shown = groups?.filter(({ isSilenced }) => !isSilenced) ?? [];
  const count = shown.reduce((sum, { size }) => sum + size, 0);
  if (count === 0) return null;
  return (
    <Button
      look="link"
      className="border-l pl-3 font-semibold"
      onClick={() => {
        updateHistoryPane(connection, { tab: 'Problems' });
      }}
    >
      {t`What the host changed (${formatInteger(count)})`}
    </Button>
  );
}
