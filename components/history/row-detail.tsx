import type { ReactElement } from 'react';
import { EventView } from '@/components/content/event-view';
import { useRow } from '@/components/state/trace-queries';
import { Callout } from '@/components/ui/callout';
import { Hint } from '@/components/ui/hint';
import { Tabs } from '@/components/ui/tabs';
import type { Row, RowKind } from '@/lib/trace/rows';

const FIRST_TAB: Record<RowKind, string> = {
  request: 'Request',
  notification: 'Notification',
  response: 'Response',
  invalid: 'Message',
  stdout: 'Text',
  stderr: 'Text',
  http: 'Text',
  lifecycle: 'Event',
};

export function RowDetail({
  connection,
  row: selected,
}: {
  connection: string;
  row: Row;
}): ReactElement {
  const row = useRow(connection, selected);
  const show = (position: number | undefined, rawCaption?: string): ReactElement => (
    <EventView connection={connection} position={position} rawCaption={rawCaption} />
  );
  const hasText = row.event !== row.httpRequest;
  const [out, back] = row.from === 'client' ? ['sent', 'received'] : ['received', 'sent'];

  const first = (
    <>
      {row.kind === 'stdout' && row.status === 'problem' && (
        <Callout tone="bad" title="This line on stdout is not JSON-RPC." className="mx-3.5 mt-2.5">
          <p>
            Hosts read stdout as the protocol, and may drop the connection. Log to stderr:{' '}
            <code className="code">console.error(…)</code> in JavaScript,{' '}
            <code className="code">print(…, file=sys.stderr)</code> in Python.
          </p>
        </Callout>
      )}
      {show(row.event)}
    </>
  );
  const response =
    row.answer === undefined ? (
      <Hint>There is no response{row.status === 'pending' ? ' yet' : ''}.</Hint>
    ) : (
      show(row.answer)
    );

  return (
    <Tabs
      label="Parts of the selected row"
      tabs={{
        [FIRST_TAB[row.kind]]: hasText && first,
        ...(row.kind === 'request' && { Response: response }),
        Raw: hasText && row.kind !== 'lifecycle' && (
          <>
            {show(row.event, out)}
            {show(row.answer, back)}
          </>
        ),
        HTTP: row.httpRequest !== undefined && (
          <>
            {show(row.httpRequest)}
            {show(row.httpResponse)}
            {show(row.httpBody)}
          </>
        ),
      }}
    />
  );
}
