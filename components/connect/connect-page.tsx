import { useState, type ReactElement, type ReactNode } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { goTo } from '@/components/state/place';
import { openServer } from '@/components/state/servers';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { ConnectionState } from '@/lib/bridge/state';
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
    Edit: (spec: ServerSpec): void => {
      startFrom(spec);
    },
    Connect: openServer,
  };
  const openOrSay = (spec: ServerSpec): void => void openServer(spec).catch(showNotice);
  return (
    <Page>
      <NamedConfig actions={actions} />
      <div className="flex items-baseline justify-between pt-6">
        <h2 className="text-[15px] font-semibold">Inspect a server</h2>
        <Button
          look="link"
          onClick={() => {
            openOrSay({ target: { kind: 'demo' } });
          }}
        >
          Try the demo
        </Button>
      </div>
      <ConnectForm
        key={edited?.revision}
        initial={edited?.spec ?? {}}
        initialName={edited?.name}
        onConnect={openServer}
      />
      <hr />
      <SavedServers
        onOpen={openOrSay}
        onEdit={(name, spec) => {
          startFrom(spec, name);
        }}
      />
      <HostServers actions={actions} />
      {children}
    </Page>
  );
}

/** A connection's own settings, to change them and connect again with its History kept. */
export function EditConnection({
  connection: { id, spec, recording },
  children,
}: {
  connection: ConnectionState;
  children?: ReactNode;
}): ReactElement {
  const restart = async (changed: ServerSpec): Promise<void> => {
    await ask('restart', { connection: id, spec: changed });
    goTo({ form: undefined }, { replace: true });
  };
  const openBeside = async (changed: ServerSpec): Promise<void> => {
    goTo({ server: await ask('open', { spec: changed }), form: undefined });
  };
  return (
    <Page>
      {children}
      {recording && (
        <Callout tone="warn" title="This comes from the trace, and nothing has been started.">
          <p>
            Read it before you connect. A trace holds no environment or credentials, so add those
            that it needs.
          </p>
        </Callout>
      )}
      <ConnectForm initial={spec} onConnect={recording ? openBeside : restart} />
    </Page>
  );
}
