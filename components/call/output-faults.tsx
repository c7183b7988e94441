import type { ReactElement } from 'react';
import type { SchemaAnswer } from '@/components/state/schema-worker';
import { Callout } from '@/components/ui/callout';
import { toPointer } from '@/lib/json/pointer';

const SHOWN_FAULTS = 5;

/** How a result breaks its tool's `outputSchema`, if it does. */
export function OutputFaults({
  check: { faults = [], failure },
  isMissing,
}: {
  check: SchemaAnswer;
  isMissing: boolean;
}): ReactElement | null {
  if (failure)
    return (
      <p className="px-3.5 text-[11px] text-warn">
        The result was not checked against the outputSchema. {failure}
      </p>
    );
  if (faults.length === 0 && !isMissing) return null;
  return (
    <Callout
      tone="bad"
      title="The result does not match this tool's outputSchema"
      className="mx-3.5 mb-1 max-h-[40%] overflow-auto"
    >
      {isMissing && (
        <p>
          It has no <code className="code">structuredContent</code>.
        </p>
      )}
      {faults.slice(0, SHOWN_FAULTS).map(({ path, message }, index) => (
        <p key={index}>
          <code className="code">{toPointer(path) || 'structuredContent'}</code> {message}.
        </p>
      ))}
      {faults.length > SHOWN_FAULTS && (
        <p>And {faults.length - SHOWN_FAULTS} more, tinted in Structured.</p>
      )}
      <p>
        The fault is the server's: clients that validate results reject this call. Change what the
        tool returns, or its schema.
      </p>
    </Callout>
  );
}
