import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { ask } from '@/components/state/bridge';
import { goTo } from '@/components/state/route';
import {
  changedElsewhere,
  refreshSavedServers,
  SAVED_SERVERS_QUERY,
} from '@/components/state/saved-servers';
import { goToOpened } from '@/components/state/servers';
import type { ConnectionState, SavedServer } from '@/lib/bridge/state';
import type { ServerSpec, Target } from '@/lib/target/spec';
import { describeTarget, targetWords } from '@/lib/target/target';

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

  function questionBefore(current: SavedServer[], { target }: ServerSpec): string | undefined {
    const taken = current.find((server) => server.name === key);
    if (taken && (key !== ownName || !runs(taken, target))) {
      const about = 'spec' in taken ? ` (${describeTarget(taken.spec.target)})` : '';
      return `Replace the saved server “${key}”${about}?`;
    }
    const replaced = renames(target) ? current.find((server) => server.name === ownName) : taken;
    const isOutdated = connection
      ? connection.saved?.isOutdated
      : JSON.stringify(replaced) !== JSON.stringify(seen);
    return replaced && isOutdated ? changedElsewhere(replaced.name) : undefined;
  }

  const save: Saving['save'] = async (spec, { connects }) => {
    const question = questionBefore(await ask('savedServers', {}), spec);
    if (question !== undefined && !confirm(question))
      throw new Error(
        `“${key}” was kept as it is. Save under another name, or connect without saving.`,
      );
    const formerName = renames(spec.target) ? ownName : undefined;
    const id = await ask('saveServer', {
      name: key,
      spec,
      formerName,
      connection: connection?.id,
      connects,
    });
    await refreshSavedServers();
    setSeen((await ask('savedServers', {})).find((server) => server.name === key));
    setName(undefined);
    if (!connects || id === undefined) return;
    if (connection) goTo({ form: undefined }, { replace: true });
    else goToOpened(id);
  };

  return { name, setName, ownName: own?.name, renames, save };
}

function runs(server: SavedServer | undefined, target: Target): boolean {
  if (!server || !('spec' in server)) return false;
  return JSON.stringify(targetWords(server.spec.target)) === JSON.stringify(targetWords(target));
}
