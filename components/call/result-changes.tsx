import { useMemo, type ReactElement } from 'react';
import { useEvent } from '@/components/state/trace-queries';
import { Hint } from '@/components/ui/hint';
import { JsonDifference } from '@/components/ui/json-difference';
import { t } from '@/lib/i18n/text';
import type { JsonObject } from '@/lib/json/value';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { Row } from '@/lib/session/rows';

/** Shows how an outcome differs from the previous run's. `previous` is that run's last row. */
export function ResultChanges({
  connection,
  previous,
  outcome,
}: {
  connection: string;
  previous: Row;
  outcome: JsonObject;
}): ReactElement | null {
  const { data: event } = useEvent(connection, previous.answer);
  const before = useMemo(
    () => (event?.kind === 'frame' ? outcomeIn(event.raw, previous) : undefined),
    [event, previous],
  );
  if (before)
    return <JsonDifference before={before.result ?? before} after={outcome.result ?? outcome} />;
  return event || previous.answer === undefined ? (
    <Hint>{t`The previous run had no answer.`}</Hint>
  ) : null;
}
