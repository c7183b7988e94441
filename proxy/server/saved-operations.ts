import { UnconfirmedSaveError } from '@/proxy/connection/save-losses';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

type SavedOperation =
  'savedServers' | 'openSaved' | 'saveServer' | 'renameServer' | 'duplicateServer' | 'forgetServer';

export function savedOperations(workspace: Workspace): Pick<Handlers, SavedOperation> {
  const { saved } = workspace;
  return {
    savedServers: () => saved.servers.list(),
    openSaved: ({ name, reverts }) => saved.open(name, { reverts }).id,
    saveServer: ({ name, spec, connection: id, ...options }) => {
      const connection = id === undefined ? undefined : workspace.get(id);
      try {
        return saved.save(name, spec, { ...options, connection });
      } catch (error) {
        if (error instanceof UnconfirmedSaveError) return error.refusal;
        throw error;
      }
    },
    renameServer: ({ name, newName }) => {
      saved.rename(name, newName);
    },
    duplicateServer: ({ name }) => saved.servers.duplicate(name),
    forgetServer: ({ name }) => {
      saved.forget(name);
    },
  };
}
