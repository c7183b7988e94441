import type { ReactElement } from 'react';
import { Pending } from '@/components/content/pending';
import { showNotice } from '@/components/state/notices';
import { nameOfModelTap } from '@/components/state/servers';
import { deleteTrace, openTrace, useTraces } from '@/components/state/traces';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { rich } from '@/components/ui/rich';
import type { StoredTrace } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { formatBytes, formatDateTime } from '@/lib/text/units';
import { openTraceFile } from './open-trace-file';
import { TraceFileInput } from './trace-file-input';

const NAME_LENGTH = 200;

export function TracesPanel(): ReactElement {
  return (
    <div className="flex-1 overflow-auto">
      <div className="max-w-3xl p-3.5">
        <TraceList />
      </div>
    </div>
  );
}

export function TraceList(): ReactElement {
  const traces = useTraces();
  const [taps, others] = [true, false].map((isTap) =>
    traces?.filter((trace) => trace.isTap === isTap),
  );
  return (
    <section aria-label={t`Traces`} className="space-y-2">
      <div className="flex items-baseline justify-between">
        <h2 className="font-semibold">{t`Traces of real hosts`}</h2>
        <TraceFileInput onFile={openTraceFile}>{t`Open a trace file…`}</TraceFileInput>
      </div>
      {!traces && <Pending>{t`Looking for traces…`}</Pending>}
      {taps?.length === 0 && (
        <div className="space-y-1 text-muted">
          <p>
            {rich`None yet. Copy as config, in a server’s Server panel, writes a host’s entry with a tap. Or put this before the server’s command in the host’s config: ${(<code className="code">mcp-inspect tap --</code>)}`}
          </p>
          <p>
            {rich`To see what the host tells its model, run this: ${(<code className="code">mcp-inspect tap --model-api URL</code>)}`}
          </p>
        </div>
      )}
      <Rows traces={taps} />
      {others && others.length > 0 && (
        <details className="space-y-2">
          <summary className="cursor-pointer text-muted">
            {t`Recent traces of mcp-inspect itself, and opened files`}
          </summary>
          <Rows traces={others} />
        </details>
      )}
    </section>
  );
}

function titleOf({ host, server, target = '', isModelTap }: StoredTrace): string {
  if (isModelTap) return nameOfModelTap(target);
  return `${host ?? t`No client yet`} → ${server ?? t`no answer`}`;
}

function Rows({ traces = [] }: { traces: StoredTrace[] | undefined }): ReactElement {
  return (
    <ul className="divide-y rounded-md border empty:hidden">
      {traces.map((trace) => {
        const { name, target = name, isLive, bytes, changed } = trace;
        const title = excerpt(titleOf(trace), NAME_LENGTH);
        return (
          <li key={name} className="flex items-center gap-3 pr-3">
            <button
              type="button"
              className="min-w-0 flex-1 px-3 py-1.5 text-left hover:bg-shade"
              onClick={() => void openTrace(name).catch(showNotice)}
            >
              <span className="flex items-center gap-2">
                <span className="truncate font-semibold">{title}</span>
                {isLive && <Badge tone="good">{t`live`}</Badge>}
                <span className="ml-auto shrink-0 text-xs text-muted">
                  {formatBytes(bytes)} · {formatDateTime(changed)}
                </span>
              </span>
              <span className="code block truncate text-muted">{excerpt(target, NAME_LENGTH)}</span>
            </button>
            <Button
              look="quiet"
              disabled={isLive}
              onClick={() => {
                if (confirm(t`Delete the trace “${title}”?`)) deleteTrace(name).catch(showNotice);
              }}
            >
              {t`Delete`}
            </Button>
          </li>
        );
      })}
    </ul>
  );
}
