import type { ReactElement } from 'react';
import { StatusLabel } from '@/components/content/status-label';
import { makeCall, useCalls } from '@/components/state/calls';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';
import { isModern, pingMethod } from '@/lib/protocol/versions';
import { formatDuration } from '@/lib/text/units';

const SUBJECT = 'ping';

export function PingButton({
  connection: { id, status, handshake },
}: {
  connection: ConnectionState;
}): ReactElement {
  const version = handshake?.protocolVersion;
  const last = useCalls(id, SUBJECT)?.at(-1)?.last;
  return (
    <Button
      aria-label="Ping"
      title={
        isModern(version)
          ? 'This protocol version has no ping, so this times server/discover.'
          : undefined
      }
      disabled={status !== 'Connected'}
      onClick={() => {
        makeCall(id, SUBJECT, { method: pingMethod(version) });
      }}
    >
      Ping
      {last && last.status !== 'ok' && <StatusLabel status={last.status} />}
      {last?.status === 'ok' && (
        <span className="text-muted">
          {formatDuration(last.duration ?? 0)}
          {last.method !== 'ping' && ` by ${last.method}`}
        </span>
      )}
    </Button>
  );
}
