import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { localize, msg, t } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { ConfigServers, type EntryActions } from './config-servers';

export function PastedConfig({
  text,
  actions,
}: {
  text: string;
  actions: EntryActions;
}): ReactElement | null {
  const { data: config, error } = useQuery({
    queryKey: ['pasted', text],
    queryFn: () => ask('pastedConfig', { text }),
    gcTime: 0,
  });
  if (error) return <p className="text-warn">{localize(error.message)}</p>;
  if (!config) return null;
  if (config.servers.length === 0 && !config.fault)
    return (
      <p className="text-warn">
        {t`This config has no servers. Each entry needs a "command" or a "url".`}
      </p>
    );
  return <ConfigServers config={config} actions={actions} />;
}

export async function onlyServerIn(text: string): Promise<ServerSpec> {
  const {
    servers: [only, ...others],
    fault,
  } = await ask('pastedConfig', { text });
  if (!only || others.length > 0 || only.inputs.length > 0)
    throw new Error(fault ?? msg`Use the buttons beside the server that you want.`);
  return ask('configuredSpec', {
    source: { text },
    name: only.name,
    shown: only.command,
    inputs: {},
  });
}
