import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useBridge } from '@/components/state/bridge';
import {
  duplicateSaved,
  forgetSaved,
  openSaved,
  renameSaved,
  SAVED_SERVERS_QUERY,
} from '@/components/state/saved-servers';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { localize, msg, t, tAs } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';

const ACTIONS = [
  { label: msg`Rename`, act: renameSaved },
  { label: msg`Duplicate`, act: duplicateSaved },
  { label: msg`Forget`, act: forgetSaved },
];

interface Props {
  onEdit: (name: string, spec: ServerSpec) => void;
}

export function SavedServers({ onEdit }: Props): ReactElement {
  const { data: servers, error } = useQuery(SAVED_SERVERS_QUERY);
  const connections = useBridge((bridge) => bridge.connections);
  return (
    <div className="space-y-2">
      <h2 className="font-semibold">{t`Saved servers`}</h2>
      {error && <Callout tone="bad" title={localize(error.message)} />}
      {servers?.length === 0 && (
        <p className="text-muted">{t`None yet. To save a server, give it a name above.`}</p>
      )}
      <ul className="divide-y rounded-md border empty:hidden">
        {servers?.map((server) => (
          <li key={server.name} className="flex items-center gap-3 pr-3">
            <button
              type="button"
              disabled={'fault' in server}
              className="min-w-0 flex-1 px-3 py-1.5 text-left enabled:hover:bg-shade"
              onClick={() => {
                openSaved(server.name);
              }}
            >
              <span className="flex items-center gap-2">
                <span className="truncate font-semibold">{server.name}</span>
                {connections.some(({ saved }) => saved?.name === server.name) && (
                  <Badge tone="good">{tAs('state')`open`}</Badge>
                )}
              </span>
              {'spec' in server ? (
                <span className="code block wrap-anywhere text-muted">
                  {describeTarget(server.spec.target)}
                </span>
              ) : (
                <span className="block text-bad">{localize(server.fault)}</span>
              )}
            </button>
            {'spec' in server && (
              <Button
                look="quiet"
                onClick={() => {
                  onEdit(server.name, server.spec);
                }}
              >
                {t`Edit`}
              </Button>
            )}
            {ACTIONS.map(({ label, act }, index) => (
              <Button
                key={index}
                look="quiet"
                onClick={() => {
                  act(server.name);
                }}
              >
                {localize(label)}
              </Button>
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}
