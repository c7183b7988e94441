import { useMemo, type ReactElement } from 'react';
import { useEvent } from '@/components/state/trace-queries';
import { Hint } from '@/components/ui/hint';
import { JsonDifference } from '@/components/ui/json-difference';
import type { JsonObject } from '@/lib/json/value';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { Row } from '@/lib/session/rows';

/** How an outcome differs from that of the run before, whose last row is given. */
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
    <Hint>The run before this one had no answer.</Hint>
  ) : null;
}
