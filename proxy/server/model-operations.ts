import type { Input } from '@/lib/bridge/contract';
import type { ModelOutputs } from '@/lib/bridge/model-contract';
import type { Diagnosis } from '@/lib/diagnosis';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Models } from '@/proxy/model/models';
import type { Handlers } from './handlers';

export function modelOperations(workspace: Workspace): Pick<Handlers, keyof ModelOutputs> {
  /** By connection and question, so that a second tab or a reload does not ask the model twice. */
  const samplings = new Map<string, Promise<Diagnosis | null>>();

  /** Pages are told after a failure too, since a change that was not stored may still hold. */
  async function change(edit: (models: Models) => void): Promise<void> {
    const models = await workspace.models();
    try {
      edit(models);
    } finally {
      workspace.emit('models', models.list.state);
    }
  }

  async function sample({
    connection,
    id,
    choice,
  }: Input<'answerWithModel'>): Promise<Diagnosis | null> {
    const model = (await workspace.models()).clientFor(choice);
    const { answerSampling } = await import('@/proxy/chat/answer-sampling');
    return (await answerSampling(workspace.get(connection), id, model)) ?? null;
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
    modelNames: async ({ key, baseUrl, api }) => {
      const { keys, list } = await workspace.models();
      const { fetchModelNames } = await import('@/proxy/model/model-names');
      return fetchModelNames(
        { baseUrl: list.unmasked(baseUrl), api },
        key ? keys.checked(key) : keys.keyFor(baseUrl),
      );
    },
    toolCosts: async ({ api, imitates, servers }) => {
      const { withoutTools } = await import('@/lib/chat/tool-offer');
      const { requestOffer } = await import('@/lib/chat/host-offer');
      const { profileNamed } = await import('@/lib/host-profiles');
      const { toolCosts } = await import('@/lib/chat/tool-costs');
      const { offerOf } = await import('@/proxy/chat/servers');
      const host = imitates === undefined ? undefined : profileNamed(imitates);
      const offers = servers.map(({ connection, without }) =>
        withoutTools(offerOf(workspace.get(connection), host), without),
      );
      const { tools } = requestOffer(host, '', offers);
      return { tools: tools.length, ...toolCosts(tools, api) };
    },
    answerWithModel: (input) => {
      const key = `${input.connection} ${input.id}`;
      const sampling = samplings.get(key) ?? sample(input).finally(() => samplings.delete(key));
      samplings.set(key, sampling);
      return sampling;
    },
  };
}
