import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { dispatch } from '@/components/state/notices';
import { Menu, MenuChoice, MenuChoices } from '@/components/ui/menu';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';

/** Shows the protocol version in use. Choosing a version reconnects with it. */
export function ProtocolMenu({
  connection: { id, spec, status, handshake },
}: {
  connection: ConnectionState;
}): ReactElement {
  const chosen = spec.protocol ?? 'auto';
  return (
    <Menu
      trigger={
        <button
          type="button"
          className="flex shrink-0 items-center gap-0.5 rounded bg-chip px-1.5 text-[11px] leading-[18px] text-muted hover:text-ink"
        >
          <span className="sr-only">{t`Protocol version:`} </span>
          <span>
            {status === 'Connected' ? (handshake?.protocolVersion ?? t`no handshake`) : chosen}
          </span>
          <ChevronDown size={11} />
        </button>
      }
    >
      <MenuChoices value={chosen}>
        {PROTOCOL_CHOICES.map((protocol) => (
          <MenuChoice
            key={protocol}
            value={protocol}
            onSelect={() => {
              dispatch('switchProtocol', { connection: id, protocol });
            }}
          >
            {protocol}
          </MenuChoice>
        ))}
      </MenuChoices>
    </Menu>
  );
}
