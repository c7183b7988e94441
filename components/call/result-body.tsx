import { useMemo, type ComponentProps, type ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { InterceptionNotes } from '@/components/content/interception';
import { NoAnswer } from '@/components/content/no-answer';
import { ProblemNotes } from '@/components/content/problem-notes';
import { RawView } from '@/components/content/raw-view';
import { ResultContent } from '@/components/content/result-content';
import { useEvent } from '@/components/state/trace-queries';
import { Callout } from '@/components/ui/callout';
import { Hint } from '@/components/ui/hint';
import { onDemand } from '@/components/ui/lazy-view';
import { Tabs } from '@/components/ui/tabs';
import { localize, t } from '@/lib/i18n/text';
import { arrayAt, at } from '@/lib/json/value';
import type { Problem } from '@/lib/problems/problem';
import { isErrorResponse } from '@/lib/protocol/message';
import { outcomeIn } from '@/lib/protocol/tasks';
import { hasFailed, type CallState } from '@/lib/session/state';
import type { WireText } from '@/lib/trace/events';
import { ResultChanges } from './result-changes';
import { RpcError } from './rpc-error';
import { StructuredContent } from './structured-content';

const OutputOfFailure = onDemand(async () => (await import('./call-output')).OutputOfFailure);

interface Props {
  connection: string;
  /** A call that has ended. */
  call: CallState;
  previous: CallState | undefined;
  problems: Problem[];
  tab: [string | undefined, (id: string) => void];
}

export function ResultBody(props: Props): ReactElement {
  return (
    <>
      <InterceptionNotes row={props.call.last} className="shrink-0 px-3.5 text-xs" />
      <Outcome {...props} />
    </>
  );
}

function Outcome(props: Props): ReactElement | null {
  const { connection, call } = props;
  const { data: event, error } = useEvent(connection, call.last.answer);
  if (error) return <Hint>{localize(error.message)}</Hint>;
  if (call.diagnosis) return <DiagnosisView diagnosis={call.diagnosis} className="m-3.5" />;
  if (event?.kind === 'lifecycle' && event.phase === 'end' && event.diagnosis)
    return <OutputIfFailed connection={connection} call={call} crash={event.diagnosis} />;
  if (event?.kind === 'lifecycle')
    return (
      <div className="overflow-auto">
        <NoAnswer event={event} />
        <OutputIfFailed connection={connection} call={call} />
      </div>
    );
  if (call.phase === 'cancelled' || call.task?.status === 'cancelled') {
    return (
      <Callout tone="neutral" title={t`Cancelled before the result came.`} className="m-3.5" />
    );
  }
  if (call.last.status === 'unanswered' && call.last.answer === undefined)
    return <Hint>{t`The recording is cut off before the server answered.`}</Hint>;
  // This text stands in for an answer that was dropped while the trace could not be written.
  if (event?.kind === 'stderr') return <Hint>{localize(event.raw)}</Hint>;
  return event?.kind === 'frame' ? <Response {...props} frame={event} /> : null;
}

function OutputIfFailed(props: ComponentProps<typeof OutputOfFailure>): ReactElement | null {
  return (props.crash ?? hasFailed(props.call)) ? <OutputOfFailure {...props} /> : null;
}

function Response({
  connection,
  call,
  previous,
  problems,
  tab,
  frame,
}: Props & { frame: WireText }): ReactElement {
  const { last, isRerun } = call;
  const { id, method } = last;
  const response = useMemo(() => outcomeIn(frame.raw, { id, method }), [frame, id, method]);
  const { result = null, error = null } = response;
  const structured = at(result, 'structuredContent');
  const isToolError = at(result, 'isError') === true;
  const marks = useMemo(
    () =>
      problems.flatMap(({ path = [] }) =>
        path.includes('structuredContent')
          ? [path.slice(path.indexOf('structuredContent') + 1)]
          : [],
      ),
    [problems],
  );
  const hasOnlyStructure = structured !== undefined && !arrayAt(result, 'content')?.length;

  return (
    <>
      <OutputIfFailed connection={connection} call={call} />
      {isToolError && (
        <p className="shrink-0 px-3.5 text-xs text-warn">
          {t`The tool reported an error (isError). A host shows the content below to its model.`}
        </p>
      )}
      <Tabs
        label={t`Views of the answer`}
        lead={
          <ProblemNotes
            problems={problems}
            className="max-h-[45%] shrink-0 overflow-auto px-3.5 pt-2"
          />
        }
        selection={[
          tab[0] ?? (isRerun && previous ? 'Changes' : hasOnlyStructure ? 'Structured' : undefined),
          tab[1],
        ]}
        tabs={[
          {
            id: 'Content',
            title: t`Content`,
            content: isErrorResponse(response) ? (
              <RpcError error={error} />
            ) : (
              <ResultContent result={result} />
            ),
          },
          {
            id: 'Structured',
            title: t`Structured`,
            content: structured !== undefined && (
              <StructuredContent raw={frame.raw} parsed={structured} marks={marks} />
            ),
          },
          { id: 'Raw', title: t`Raw`, content: <RawView text={frame} caption={t`as received`} /> },
          {
            id: 'Changes',
            title: t`Changes`,
            content: previous && (
              <ResultChanges connection={connection} previous={previous.last} outcome={response} />
            ),
          },
        ]}
      />
    </>
  );
}
