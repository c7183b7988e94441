import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, useEffect } from 'react';
import { ask } from '@/components/state/bridge';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { focusOnceShown } from '@/components/ui/focus';
import type { ConfigListing, ConfigSource, ConfiguredEntry } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { ConfigInput } from './config-input';

type EntryAction = (spec: ServerSpec) => Promise<void> | void;

export interface EntryActions {
  edit: EntryAction;
  connect: EntryAction;
}

interface ConfigsProps {
  actions: EntryActions;
}

/** The config named on the command line, if the user must still pick a server or give input. */
export function NamedConfig({ actions }: ConfigsProps): ReactElement | null {
  const configs = useConfigs().filter(({ isNamed }) => isNamed);
  const isShown = configs.length > 0;
  useEffect(() => {
    if (isShown) focusOnceShown('[data-named-config] :is(input, select, button):enabled');
  }, [isShown]);
  return <Configs title={t`Pick a server of your config`} configs={configs} actions={actions} />;
}

/** The servers in this project's and this user's host configs. */
export function HostServers({ actions }: ConfigsProps): ReactElement | null {
  const configs = useConfigs().filter(({ isNamed }) => !isNamed);
  return <Configs title={t`In your hosts’ configs`} configs={configs} actions={actions} />;
}

function useConfigs(): ConfigListing[] {
  return (
    useQuery({ queryKey: ['configs'], queryFn: () => ask('configs', {}), staleTime: 0 }).data ?? []
  );
}

function Configs({
  title,
  configs,
  actions,
}: ConfigsProps & { title: string; configs: ConfigListing[] }): ReactElement | null {
  if (configs.length === 0) return null;
  return (
    <section
      aria-label={title}
      data-named-config={configs[0]?.isNamed || undefined}
      className="space-y-3"
    >
      <h2 className="font-semibold">{title}</h2>
      {configs.map((config) => {
        const path = 'path' in config.source ? config.source.path : '';
        return (
          <div key={path} className="space-y-1">
            <h3 className="text-xs wrap-anywhere text-muted">
              {config.host && <span className="font-semibold text-ink">{config.host} · </span>}
              {path}
            </h3>
            <ConfigServers config={config} actions={actions} />
          </div>
        );
      })}
    </section>
  );
}

export function ConfigServers({
  config: { source, servers, fault },
  actions,
}: {
  config: ConfigListing;
  actions: EntryActions;
}): ReactElement {
  if (fault) return <Callout tone="warn" title={localize(fault)} />;
  return (
    <ul className="divide-y rounded-md border empty:hidden">
      {servers.map((entry) => (
        <Entry key={entry.name} source={source} entry={entry} actions={actions} />
      ))}
    </ul>
  );
}

function Entry({
  source,
  entry,
  actions,
}: {
  source: ConfigSource;
  entry: ConfiguredEntry;
  actions: EntryActions;
}): ReactElement {
  const { name, command, settings, isDisabled, notes, fault } = entry;
  const [inputs, setInputs] = useState<Record<string, string>>({});
  const act = useMutation({
    mutationFn: async (action: EntryAction) =>
      action(await ask('configuredSpec', { source, name, shown: command, inputs })),
  });
  const isReady = !fault && entry.inputs.every(({ id, isOptional }) => isOptional || inputs[id]);
  const button = (label: string, action: EntryAction): ReactElement => (
    <Button
      look="small"
      aria-label={`${label} ${name}`}
      disabled={!isReady}
      onClick={() => {
        act.mutate(action);
      }}
    >
      {label}
    </Button>
  );
  return (
    <li className="space-y-0.5 px-3 py-1.5 wrap-anywhere">
      <div className="flex items-center gap-2">
        <span className="min-w-0 font-semibold">{name}</span>
        {isDisabled && <Badge>{t`off in its host`}</Badge>}
        <span className="mr-auto" />
        {button(t`Edit`, actions.edit)}
        {button(t`Connect`, actions.connect)}
      </div>
      <p className="code">{command}</p>
      {settings.length > 0 && <p className="code text-muted">{settings.join(' · ')}</p>}
      {entry.inputs.map((input) => (
        <ConfigInput
          key={input.id}
          input={input}
          value={inputs[input.id]}
          onChange={(value) => {
            setInputs({ ...inputs, [input.id]: value });
          }}
          onEnter={() => {
            if (isReady) act.mutate(actions.connect);
          }}
        />
      ))}
      {notes.map((note) => (
        <p key={note} className="text-xs text-muted">
          {localize(note)}
        </p>
      ))}
      {(fault ?? act.error) && <p className="text-bad">{localize(fault ?? act.error?.message)}</p>}
    </li>
  );
}
