import { useState, type ReactElement, type ReactNode } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { goTo } from '@/components/state/place';
import { openServer } from '@/components/state/servers';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';
import type { ServerSpec } from '@/lib/target/spec';
import { ConnectForm } from './connect-form';
import { SavedServers } from './saved-servers';

function Page({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="flex-1 overflow-auto">
      <div className="mx-auto max-w-2xl space-y-4 p-5">{children}</div>
    </div>
  );
}

export function NewConnection(): ReactElement {
  const [edited, edit] = useState<{ name: string; spec: ServerSpec }>();
  const openOrSay = (spec: ServerSpec): void => void openServer(spec).catch(showNotice);
  return (
    <Page>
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
        key={edited?.name}
        initial={edited?.spec ?? {}}
        initialName={edited?.name}
        onConnect={openServer}
      />
      <hr />
      <SavedServers
        onOpen={openOrSay}
        onEdit={(name, spec) => {
          edit({ name, spec });
        }}
      />
    </Page>
  );
}

/** A connection's own settings, to change them and connect again with its History kept. */
export function EditConnection({
  connection: { id, spec },
  children,
}: {
  connection: ConnectionState;
  children?: ReactNode;
}): ReactElement {
  const restart = async (changed: ServerSpec): Promise<void> => {
    await ask('restart', { connection: id, spec: changed });
    goTo({ form: undefined }, { replace: true });
  };
  return (
    <Page>
      {children}
      <ConnectForm initial={spec} onConnect={restart} />
    </Page>
  );
}
