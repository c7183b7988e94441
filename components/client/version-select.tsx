import type { ReactElement } from 'react';
import { dispatch } from '@/components/state/notices';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';

export function VersionSelect({
  connection: { id, spec, status, handshake },
}: {
  connection: ConnectionState;
}): ReactElement {
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      <select
        aria-label={t`Version to ask for`}
        className="control min-h-6 w-auto border-line px-1 py-0 text-xs"
        value={spec.protocol ?? 'auto'}
        onChange={({ target }) => {
          const protocol = PROTOCOL_CHOICES.find((choice) => choice === target.value);
          if (protocol) dispatch('switchProtocol', { connection: id, protocol });
        }}
      >
        {PROTOCOL_CHOICES.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
      {status === 'Connected' && handshake && (
        <span className="text-muted">{t`${handshake.protocolVersion} is in use.`}</span>
      )}
    </div>
  );
}
