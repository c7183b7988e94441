import { queryOptions, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { queryClient } from '@/components/state/query-client';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';

export const SAVED_SERVERS_QUERY = queryOptions({
  queryKey: ['saved servers'],
  queryFn: () => ask('savedServers', {}),
  staleTime: 0,
});

export function refreshSavedServers(): Promise<void> {
  return queryClient.invalidateQueries(SAVED_SERVERS_QUERY);
}

interface Props {
  onOpen: (spec: ServerSpec) => void;
  onEdit: (name: string, spec: ServerSpec) => void;
}

export function SavedServers({ onOpen, onEdit }: Props): ReactElement {
  const { data: servers, error } = useQuery(SAVED_SERVERS_QUERY);
  const forget = (name: string): void => {
    if (confirm(`Forget the saved server “${name}”?`))
      ask('forgetServer', { name }).then(refreshSavedServers, showNotice);
  };
  return (
    <div className="space-y-2">
      <h2 className="font-semibold">Saved servers</h2>
      {error && <Callout tone="bad" title={error.message} />}
      {servers?.length === 0 && (
        <p className="text-muted">None yet. To save a server, give it a name above.</p>
      )}
      <ul className="divide-y rounded-md border empty:hidden">
        {servers?.map((server) => (
          <li key={server.name} className="flex items-center gap-3 pr-3">
            <button
              type="button"
              disabled={'fault' in server}
              className="min-w-0 flex-1 px-3 py-1.5 text-left enabled:hover:bg-shade"
              onClick={() => {
                if ('spec' in server) onOpen({ ...server.spec, origin: { name: server.name } });
              }}
            >
              <span className="block truncate font-semibold">{server.name}</span>
              {'spec' in server ? (
                <span className="code block wrap-anywhere text-muted">
                  {describeTarget(server.spec.target)}
                </span>
              ) : (
                <span className="block text-bad">{server.fault}</span>
              )}
            </button>
            {'spec' in server && (
              <Button
                look="quiet"
                onClick={() => {
                  onEdit(server.name, server.spec);
                }}
              >
                Edit
              </Button>
            )}
            <Button
              look="quiet"
              onClick={() => {
                forget(server.name);
              }}
            >
              Forget
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
