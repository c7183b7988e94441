import type { ReactElement } from 'react';
import { order } from '@/components/state/notices';
import type { ConnectionState } from '@/lib/bridge/state';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';

/** Shows the version in use, and connects again in any other. */
export function ProtocolMenu({
  connection: { id, spec, status, handshake },
}: {
  connection: ConnectionState;
}): ReactElement {
  const chosen = spec.protocol ?? 'auto';
  const inUse = status === 'Connected' ? handshake?.protocolVersion : undefined;
  return (
    <select
      aria-label="Protocol version"
      className="field-sizing-content h-[18px] shrink-0 rounded bg-chip px-1 text-[11px] text-muted"
      value={chosen}
      onChange={({ target }) => {
        order('switchProtocol', {
          connection: id,
          protocol: PROTOCOL_CHOICES[target.selectedIndex] ?? 'auto',
        });
      }}
    >
      {PROTOCOL_CHOICES.map((choice) => (
        <option key={choice} value={choice}>
          {choice === chosen && inUse && inUse !== choice ? `${inUse} (${choice})` : choice}
        </option>
      ))}
    </select>
  );
}
