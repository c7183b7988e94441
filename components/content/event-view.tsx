import { useMemo, type ReactElement } from 'react';
import { localize, t, tAs } from '@/lib/i18n/text';
import type { JsonPath } from '@/lib/json/value';
import { DiagnosisView } from './diagnosis-view';
import { NoAnswer } from './no-answer';
import { RawView } from './raw-view';
import { useEvent } from '@/components/state/trace-queries';
import { Facts } from '@/components/ui/facts';
import { Hint } from '@/components/ui/hint';
import { JsonTree } from '@/components/ui/json-tree';
import { TextView } from '@/components/ui/text-view';
import { readAsSent } from '@/lib/json/sent';
import { textOf } from '@/lib/model/writing';
import type { EventOf } from '@/lib/trace/events';

interface Props {
  connection: string;
  position: number | undefined;
  /** Shows the exact text under this caption, in place of the readable form. */
  rawCaption?: string;
  /** The paths to highlight in a frame's JSON. */
  marks?: JsonPath[];
}

/** One event of the trace, read from disk when it is shown. */
export function EventView({ connection, position, rawCaption, marks }: Props): ReactElement | null {
  const { data: event, error } = useEvent(connection, position);
  if (error) return <Hint>{localize(error.message)}</Hint>;
  if (!event) return null;
  if (rawCaption !== undefined)
    return 'raw' in event ? <RawView text={event} caption={rawCaption} /> : null;
  switch (event.kind) {
    case 'frame':
    case 'model-request':
    case 'view-message':
      return <FrameView key={event.seq} raw={event.raw} marks={marks} />;
    case 'lifecycle':
      return <LifecycleView event={event} />;
    case 'http-request':
      return (
        <>
          <HttpHead line={`${event.method} ${event.url}`} headers={event.headers} />
          {event.body && <TextView text={event.body} />}
        </>
      );
    case 'chat':
      return 'parts' in event ? <TextView text={textOf(event.parts)} /> : null;
    case 'view-open':
      return <ViewOpening event={event} />;
    case 'view-close':
      return event.diagnosis ? (
        <DiagnosisView diagnosis={event.diagnosis} tone="neutral" className="m-3.5" />
      ) : (
        <Hint>{t`The page removed the view.`}</Hint>
      );
    case 'intercept':
    case 'model-end':
      return null;
    case 'http-response':
    case 'model-response':
      return <HttpHead line={`HTTP ${event.status}`} headers={event.headers} />;
    case 'http-error':
      return <p className="px-3.5 py-2 text-bad">{event.message}</p>;
    default:
      return <TextView text={event.raw} />;
  }
}

function FrameView({ raw, marks }: { raw: string; marks?: JsonPath[] }): ReactElement {
  const value = useMemo(() => readAsSent(raw), [raw]);
  return value === undefined ? (
    <TextView text={raw} />
  ) : (
    <JsonTree label={t`Message`} value={value} marks={marks} />
  );
}

export function HttpHead({
  line,
  headers,
}: {
  line: string;
  headers: [string, string][];
}): ReactElement {
  return (
    <div className="shrink-0 px-3.5 py-2">
      <p className="code font-bold wrap-anywhere">{line}</p>
      <Facts facts={headers} />
    </div>
  );
}

function ViewOpening({
  event: { tool, uri, policy },
}: {
  event: EventOf<'view-open'>;
}): ReactElement {
  return (
    <div className="px-3.5 py-2">
      <Facts
        facts={[
          [t`Tool`, tool],
          [tAs('noun')`View`, uri],
          [t`Policy`, policy],
        ]}
      />
    </div>
  );
}

function LifecycleView({ event }: { event: EventOf<'lifecycle'> }): ReactElement {
  if (event.phase === 'abandoned') return <NoAnswer event={event} />;
  if (event.phase === 'end' && event.diagnosis)
    return <DiagnosisView diagnosis={event.diagnosis} tone="neutral" className="m-3.5" />;
  const facts: [string, string | number | undefined][] =
    event.phase === 'start'
      ? [
          [t`Target`, event.target],
          [t`Address`, event.url],
          [t`Saved`, event.saved?.join(', ')],
        ]
      : event.phase === 'end'
        ? [
            [t`Ended`, t`by mcp-inspect`],
            [t`Exit code`, event.exitCode],
            [t`Signal`, event.signal],
          ]
        : [];
  return (
    <div className="px-3.5 py-2">
      <Facts facts={[[tAs('one start of a server')`Run`, event.run], ...facts]} />
    </div>
  );
}
