import type { ModelOutputs } from '@/lib/bridge/model-contract';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Models } from '@/proxy/model/models';
import type { Handlers } from './handlers';

export function modelOperations(workspace: Workspace): Pick<Handlers, keyof ModelOutputs> {
  /** Pages are told after a failure too, since a change that was not stored may still hold. */
  async function change(edit: (models: Models) => void): Promise<void> {
    try {
      edit(await workspace.models());
    } finally {
      workspace.emit('models');
    }
  }

  return {
    models: async () => (await workspace.models()).list.state,
    chooseModel: ({ choice, replaces }) =>
      change(({ list }) => {
        list.choose(choice, replaces);
      }),
    removeModel: ({ choice }) =>
      change(({ list }) => {
        list.remove(choice);
      }),
    modelKey: async ({ baseUrl }) => (await workspace.models()).keys.stateOf(baseUrl),
    setModelKey: ({ baseUrl, key, isStored }) =>
      change(({ keys }) => {
        keys.set(baseUrl, key, { isStored });
      }),
    assignKeyVariable: ({ baseUrl }) =>
      change(({ keys }) => {
        keys.assignVariable(baseUrl);
      }),
    forgetModelKey: ({ baseUrl }) =>
      change(({ keys }) => {
        keys.forget(baseUrl);
      }),
    modelNames: async ({ key, ...address }) => {
      const { keys } = await workspace.models();
      const { fetchModelNames } = await import('@/proxy/model/model-names');
      return fetchModelNames(address, key ? keys.checked(key) : keys.keyFor(address.baseUrl));
    },
  };
}
