import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { wordingFor } from '@/components/content/read-only';
import { goTo } from '@/components/state/route';
import { savedServerActions } from '@/components/state/saved-servers';
import { closeServer, goToServer, nameOfServer } from '@/components/state/servers';
import { Badge, TONES, type Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState, ConnectionStatus } from '@/lib/bridge/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { describeTarget } from '@/lib/target/target';

export const CONNECTION_TONES: Record<ConnectionStatus, Tone> = {
  Connecting: 'warn',
  Connected: 'good',
  Disconnected: 'neutral',
  Failed: 'bad',
};

export const CONNECTION_LABELS: Record<ConnectionStatus, string> = {
  Connecting: msg`Connecting`,
  Connected: msg`Connected`,
  Disconnected: msg`Disconnected`,
  Failed: msg`Failed`,
};

interface Props {
  connection: ConnectionState | undefined;
  connections: ConnectionState[];
}

export function ServerSwitcher({ connection, connections }: Props): ReactElement {
  return (
    <Menu
      className="min-w-64"
      trigger={
        <Button className="max-w-72 min-w-28 shrink!">
          <span className="sr-only">{t`Servers:`}</span>
          {connection ? <ServerName connection={connection} /> : t`New server`}
          <ChevronDown size={13} className="shrink-0 text-muted" />
        </Button>
      }
    >
      {connections.map((other) => (
        <MenuItem
          key={other.id}
          aria-current={other.id === connection?.id}
          onSelect={() => {
            goToServer(other.id);
          }}
        >
          <ServerName connection={other} />
          <span className="code ml-auto shrink-[1000] truncate pl-4 text-muted">
            {other.handshake && describeTarget(other.spec.target)}
          </span>
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem
        onSelect={() => {
          goTo({ form: 'new' });
        }}
      >
        {t`Add a server…`}
      </MenuItem>
      {connection && (
        <>
          <MenuItem
            onSelect={() => {
              goTo({ form: 'edit' });
            }}
          >
            {localize(wordingFor(connection).edit)}
          </MenuItem>
          {savedServerActions(connection).map(({ id, label, about, run }) => (
            <MenuItem key={id} onSelect={run}>
              {label}
              <span className="code ml-auto truncate pl-4 text-muted">{about}</span>
            </MenuItem>
          ))}
          <MenuItem
            onSelect={() => {
              closeServer(connection);
            }}
          >
            {localize(wordingFor(connection).close)}
          </MenuItem>
        </>
      )}
    </Menu>
  );
}

function ServerName({ connection }: { connection: ConnectionState }): ReactElement {
  const { status, handshake, questions, saved } = connection;
  const mark = saved?.unsaved.length ? t`unsaved` : saved?.isOutdated && t`outdated`;
  return (
    <>
      <span
        className={clsx(
          'size-2.5 shrink-0 rounded-full bg-current',
          TONES[connection.recording?.phase === 'live' ? 'good' : CONNECTION_TONES[status]],
        )}
      />
      <span className="truncate font-semibold">
        <Visible>{nameOfServer(connection)}</Visible>
      </span>
      {mark ? (
        <Badge tone="warn">{mark}</Badge>
      ) : (
        <span className="max-w-20 shrink-0 truncate text-muted">
          <Visible>{handshake?.serverVersion}</Visible>
        </span>
      )}
      {questions.length > 0 && <Badge tone="warn">{t`asking`}</Badge>}
    </>
  );
}
