import { queryOptions } from '@tanstack/react-query';
import type { Input } from '@/lib/bridge/contract';
import type { SavedOutcome } from '@/lib/bridge/saving';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { ask } from './bridge';
import { showNotice, showSuccess } from './notices';
import { queryClient } from './query-client';
import { goToOpened } from './servers';

export const SAVED_SERVERS_QUERY = queryOptions({
  queryKey: ['saved servers'],
  queryFn: () => ask('savedServers', {}),
  staleTime: 0,
});

export function refreshSavedServers(): Promise<void> {
  return queryClient.invalidateQueries(SAVED_SERVERS_QUERY);
}

/** The list is refreshed after a refusal too, whose usual cause is a change made elsewhere. */
function settle(request: Promise<unknown>): void {
  void request.catch(showNotice).then(refreshSavedServers);
}

export function openSaved(name: string): void {
  settle(ask('openSaved', { name }).then(goToOpened));
}

export function renameSaved(name: string): void {
  const newName = prompt(t`Rename the saved server “${name}” to:`, name)?.trim();
  if (newName) settle(ask('renameServer', { name, newName }));
}

export function duplicateSaved(name: string): void {
  settle(
    ask('duplicateServer', { name }).then((copy) => {
      showSuccess(msg`Saved a copy as “${copy}”.`);
    }),
  );
}

export function forgetSaved(name: string): void {
  if (confirm(t`Forget the saved server “${name}”?`)) settle(ask('forgetServer', { name }));
}

/** Asks the user whatever the proxy wants confirmed. Resolves with undefined if they decline. */
export async function saveServer(input: Input<'saveServer'>): Promise<SavedOutcome | undefined> {
  const outcome = await ask('saveServer', input);
  if (!('question' in outcome)) return outcome;
  return confirm(localize(outcome.question))
    ? saveServer({ ...input, confirmed: outcome.token })
    : undefined;
}

interface SavedServerAction {
  id: string;
  label: string;
  about?: string;
  run: () => void;
}

/** What the switcher and the palette offer for a connection's saved server. */
export function savedServerActions({ id, spec, saved }: ConnectionState): SavedServerAction[] {
  if (!saved) return [];
  const { name, unsaved, isOutdated } = saved;
  const isChanged = unsaved.length > 0;
  const save = (): void => {
    settle(saveServer({ name, spec, connection: id }));
  };
  const revert = (): void => {
    if (!isChanged || confirm(t`Discard the unsaved changes to “${name}”?`))
      settle(ask('openSaved', { name, reverts: true }));
  };
  return [
    ...(isChanged
      ? [{ id: 'save', label: t`Save changes`, about: unsaved.join(', '), run: save }]
      : []),
    ...(isChanged || isOutdated
      ? [{ id: 'revert', label: t`Use the saved settings`, run: revert }]
      : []),
    { id: 'rename', label: t`Rename this server…`, run: renameSaved.bind(null, name) },
    { id: 'duplicate', label: t`Duplicate this server`, run: duplicateSaved.bind(null, name) },
    { id: 'forget', label: t`Forget this server…`, run: forgetSaved.bind(null, name) },
  ];
}
