import type { ReactElement } from 'react';
import { SEVERITY_TONES } from '@/components/content/problem-notes';
import { wordingFor } from '@/components/content/read-only';
import { STATUS_TONES } from '@/components/content/status-label';
import { SaveAsCheck } from '@/components/entries/save-as-check';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { useProblemsOfRow } from '@/components/state/problems';
import { useRoutePart } from '@/components/state/route';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { messageOfRow } from '@/lib/protocol/message';
import type { RowStatus } from '@/lib/session/rows';
import type { CallState } from '@/lib/session/state';
import { statusWord } from '@/lib/session/status-words';
import { formatBytes, formatClock, formatCount, formatDuration } from '@/lib/text/units';
import { CallProgress, TaskLine } from './call-progress';
import { ResultApp } from './result-app';
import { ResultBody } from './result-body';
import type { ShownCall } from './use-shown-call';

interface Props {
  connection: ConnectionState;
  calls: CallState[] | undefined;
  shown: ShownCall;
  /** Set for a tool whose view is shown above its result. */
  viewUri?: string;
  /** Receives the request of the shown call. */
  onRestore?: (request: Json | undefined) => void;
}

export function ResultPane({ connection, calls, shown, viewUri, onRestore }: Props): ReactElement {
  const { id } = connection;
  const { call, viewKey, isRunMissing, choose } = shown;
  const tab = useRoutePart('result');
  const hasEnded = call && call.phase !== 'running';
  const problems = useProblemsOfRow(id, call?.last.index);

  const restore = async ({ first }: CallState): Promise<void> => {
    const [event] = await ask('events', { connection: id, positions: [first.event] });
    if (event?.kind === 'frame') onRestore?.(messageOfRow(event.raw, first.id));
  };

  const answer = (
    <>
      {call && !hasEnded && <CallProgress connection={connection} call={call} />}
      {hasEnded && (
        <ErrorBoundary key={viewKey}>
          <TaskLine task={call.task} />
          <ResultBody
            connection={id}
            call={call}
            previous={calls?.[calls.indexOf(call) - 1]}
            problems={problems}
            tab={tab}
          />
        </ErrorBoundary>
      )}
    </>
  );

  return (
    <section
      aria-label={t`Result`}
      data-ended={hasEnded ? call.first.index : undefined}
      className="flex min-h-0 flex-1 flex-col"
    >
      <div className="flex min-h-14 small:min-h-10 shrink-0 flex-wrap items-center gap-x-2 px-3.5 py-1">
        <h2 className="font-semibold">{t`Result`}</h2>
        {call && statusOf(call) !== 'problem' && (
          <Badge tone={STATUS_TONES[statusOf(call)]}>{statusWord(statusOf(call))}</Badge>
        )}
        {problems[0] && (
          <Badge tone={SEVERITY_TONES[problems[0].rule.severity]}>
            {localize(formatCount(problems.length, 'problem'))}
          </Badge>
        )}
        {hasEnded && (
          <span className="text-muted">
            {formatDuration(call.last.time + (call.last.duration ?? 0) - call.first.time)} ·{' '}
            {formatBytes(call.last.size)}
          </span>
        )}
        <div className="ml-auto flex flex-wrap items-center justify-end gap-x-2">
          {call && onRestore && (
            <Button look="quiet" onClick={() => void restore(call).catch(showNotice)}>
              {t`Restore arguments`}
            </Button>
          )}
          {call && <SaveAsCheck connection={id} call={call} />}
          {calls && calls.length > 1 && (
            <select
              aria-label={t`Earlier runs`}
              className="control field-sizing-content w-auto border-line px-1"
              value={call?.id}
              onChange={({ target }) => {
                choose(Number(target.value));
              }}
            >
              {calls
                .map((run, position) => (
                  <option key={run.first.index} value={run.id}>
                    {t`Run ${position + 1} of ${calls.length}`}
                    {run !== call &&
                      ` · ${formatClock(run.first.time).slice(0, 8)} · ${statusWord(statusOf(run))}`}
                  </option>
                ))
                .reverse()}
            </select>
          )}
        </div>
      </div>
      {call && isRunMissing && (
        <p className="px-3.5 pb-1 text-xs text-warn">
          {t`The run that the address names is not among the last 100. This is the latest.`}
        </p>
      )}
      {calls && !call && <Hint>{localize(wordingFor(connection).noCalls)}</Hint>}
      {call && viewUri !== undefined ? (
        <SplitView id="app" orientation="vertical" size="72%">
          <ResultApp key={call.id} connection={id} call={call} uri={viewUri} />
          {answer}
        </SplitView>
      ) : (
        answer
      )}
    </section>
  );
}

function statusOf({ phase, task, diagnosis, last }: CallState): RowStatus {
  if (phase === 'running') return 'pending';
  if (last.status === 'unanswered') return last.status;
  if (diagnosis) return 'failed';
  if (phase === 'cancelled' || task?.status === 'cancelled') return 'cancelled';
  return task?.status === 'failed' && last.status === 'ok' ? 'error' : last.status;
}
