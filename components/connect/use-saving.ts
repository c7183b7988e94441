import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { goTo } from '@/components/state/route';
import {
  refreshSavedServers,
  SAVED_SERVERS_QUERY,
  saveServer,
} from '@/components/state/saved-servers';
import { goToOpened } from '@/components/state/servers';
import type { ConnectionState, SavedServer } from '@/lib/bridge/state';
import { msg } from '@/lib/i18n/text';
import type { ServerSpec, Target } from '@/lib/target/spec';
import { isSameTarget } from '@/lib/target/target';

export interface Saving {
  /** As typed. */
  name: string;
  setName: (name: string) => void;
  /** The saved server that the form edits, or that it saved last. */
  ownName: string | undefined;
  /** Whether saving this target under the typed name renames the form's own server. */
  renames: (target: Target) => boolean;
  save: (spec: ServerSpec, options: { connects: boolean }) => Promise<void>;
}

/** Saves the connect form. It asks before it replaces anything that the form did not show. */
export function useSaving(editedName?: string, connection?: ConnectionState): Saving {
  const { data: servers } = useQuery(SAVED_SERVERS_QUERY);
  // The entry as this form last read or wrote it. For a connection, the proxy keeps that.
  const [seen, setSeen] = useState(() => servers?.find(({ name }) => name === editedName));
  const ownName = connection ? connection.saved?.name : seen?.name;
  const own = servers?.find(({ name }) => name === ownName);
  const [typedName, setName] = useState<string>();
  const name = typedName ?? own?.name ?? connection?.saved?.name ?? '';
  const key = name.trim();

  // A blank form that was saved once goes on to the next server, so a new name there adds one.
  const isEditing = connection !== undefined || editedName !== undefined;
  const renames = (target: Target): boolean => isEditing && key !== ownName && runs(own, target);

  const save: Saving['save'] = async (spec, { connects }) => {
    const saved = await saveServer({
      name: key,
      spec,
      formerName: renames(spec.target) ? ownName : undefined,
      connection: connection?.id,
      connects,
      seen: seen && 'spec' in seen ? seen : undefined,
    });
    await refreshSavedServers();
    if (!saved)
      throw new Error(
        msg`“${key}” was kept as it is. Save under another name, or connect without saving.`,
      );
    setSeen({ name: key, spec: saved.spec });
    setName(undefined);
    if (!connects || saved.connection === undefined) return;
    if (connection) goTo({ form: undefined }, { replace: true });
    else goToOpened(saved.connection);
  };

  return { name, setName, ownName: own?.name, renames, save };
}

function runs(server: SavedServer | undefined, target: Target): boolean {
  return server !== undefined && 'spec' in server && isSameTarget(server.spec.target, target);
}
