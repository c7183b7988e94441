import type { ReactElement } from 'react';
import { StatusLabel } from '@/components/content/status-label';
import { makeCall, useCalls } from '@/components/state/calls';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { isModern, pingMethod } from '@/lib/protocol/versions';
import { formatDuration } from '@/lib/text/units';

const SUBJECT = 'ping';

export function ping({ id, handshake }: ConnectionState): void {
  makeCall(id, SUBJECT, { method: pingMethod(handshake?.protocolVersion) });
}

export function PingButton({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, status, handshake } = connection;
  const version = handshake?.protocolVersion;
  const pinged = useCalls(id, SUBJECT)?.at(-1)?.last;
  // A ping from before the latest handshake says nothing about the server that is running now.
  const isCurrent =
    status === 'Connected' && handshake && pinged && pinged.event > handshake.response.event;
  const last = isCurrent ? pinged : undefined;
  return (
    <Button
      aria-label={t`Ping`}
      title={
        isModern(version)
          ? t`This protocol version has no ping, so this times server/discover.`
          : undefined
      }
      disabled={status !== 'Connected' || !handshake}
      onClick={() => {
        ping(connection);
      }}
    >
      {t`Ping`}
      {last && last.status !== 'ok' && <StatusLabel status={last.status} />}
      {last?.status === 'ok' && (
        <span className="text-muted">
          {formatDuration(last.duration ?? 0)}
          {last.method !== 'ping' && (
            <span className="max-xl:sr-only"> {t`by ${last.method}`}</span>
          )}
        </span>
      )}
    </Button>
  );
}
