import type { ReactElement } from 'react';
import { Callout } from '@/components/ui/callout';
import { t } from '@/lib/i18n/text';
import type { EventOf } from '@/lib/trace/events';
import { DiagnosisView } from './diagnosis-view';

/** Why a request got no response, from the event that settled it. */
export function NoAnswer({ event }: { event: EventOf<'lifecycle'> }): ReactElement {
  if ('diagnosis' in event && event.diagnosis)
    return <DiagnosisView diagnosis={event.diagnosis} className="m-3.5" />;
  const title =
    event.phase === 'end'
      ? t`The connection was closed before the answer came.`
      : t`Cancelled before the answer came.`;
  return <Callout tone="neutral" title={title} className="m-3.5" />;
}
