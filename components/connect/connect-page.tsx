import { useState, type ReactElement, type ReactNode } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { goTo } from '@/components/state/route';
import { openServer } from '@/components/state/servers';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { HostServers, NamedConfig } from './config-servers';
import { ConnectForm } from './connect-form';
import { SavedServers } from './saved-servers';

function Page({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="flex-1 overflow-auto">
      <div className="mx-auto max-w-2xl space-y-4 p-5">{children}</div>
    </div>
  );
}

export function NewConnection({ children }: { children: ReactNode }): ReactElement {
  const [edited, edit] = useState<{ name?: string; spec: ServerSpec; revision: number }>();
  const startFrom = (spec: ServerSpec, name?: string): void => {
    edit({ name, spec, revision: (edited?.revision ?? 0) + 1 });
  };
  const actions = {
    edit: (spec: ServerSpec): void => {
      startFrom(spec);
    },
    connect: openServer,
  };
  return (
    <Page>
      <NamedConfig actions={actions} />
      <div className="flex items-baseline justify-between pt-6">
        <h2 className="text-[15px] font-semibold">{t`Inspect a server`}</h2>
        <Button
          look="link"
          onClick={() => {
            openServer({ target: { kind: 'demo' } }).catch(showNotice);
          }}
        >
          {t`Try the demo`}
        </Button>
      </div>
      <ConnectForm
        key={edited?.revision}
        initial={edited?.spec ?? {}}
        editedName={edited?.name}
        onConnect={openServer}
      />
      <hr />
      <SavedServers
        onEdit={(name, spec) => {
          startFrom(spec, name);
        }}
      />
      <HostServers actions={actions} />
      {children}
    </Page>
  );
}

/** Edits a connection's settings and reconnects, keeping its History. */
export function EditConnection({
  connection,
  children,
}: {
  connection: ConnectionState;
  children?: ReactNode;
}): ReactElement {
  const { id, spec } = connection;
  const restart = async (changed: ServerSpec): Promise<void> => {
    await ask('restart', { connection: id, spec: changed });
    goTo({ form: undefined }, { replace: true });
  };
  return (
    <Page>
      {children}
      {isReadOnly(connection) ? (
        <ConnectFromTrace spec={spec} />
      ) : (
        <ConnectForm initial={spec} connection={connection} onConnect={restart} />
      )}
    </Page>
  );
}

/** Opens a new connection to the server that a trace recorded. The trace stays open. */
function ConnectFromTrace({ spec }: { spec: ServerSpec }): ReactElement {
  const connect = async (changed: ServerSpec): Promise<void> => {
    goTo({ server: await ask('open', { spec: changed }), form: undefined });
  };
  return (
    <>
      <Callout tone="warn" title={t`These settings come from the trace. Nothing has been started.`}>
        <p>
          {t`Read them before you connect. A trace holds no environment variables or credentials, so add any that the server needs.`}
        </p>
      </Callout>
      <ConnectForm initial={spec} onConnect={connect} />
    </>
  );
}
