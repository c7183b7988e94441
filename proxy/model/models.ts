import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { modelId, type ModelChoice } from '@/lib/model/choice';
import { providerAt } from '@/lib/model/providers';
import { joinedByOr } from '@/lib/text/conjunctions';
import { ModelClient } from './model-client';
import { ModelKeys } from './model-keys';
import { ModelList } from './model-list';

/** The models of one process, with their keys and clients. Creating it reads and contacts nothing. */
export class Models {
  readonly list: ModelList;
  readonly keys: ModelKeys;
  private readonly clients = new Map<string, ModelClient>();

  /** `named` are the models that flags or a fixture named. They decide who gets `MCP_INSPECT_API_KEY`. */
  constructor(home: string, named: readonly ModelChoice[] = []) {
    this.list = new ModelList(home, named);
    this.keys = new ModelKeys(
      home,
      named.map(({ baseUrl }) => baseUrl),
    );
  }

  /**
   * The client has the key as it is now, so ask again for each turn or run, and leave closing it to
   * `close`. Throws if a known provider has no key, so that nothing is sent to it in vain.
   */
  clientFor(shown: ModelChoice): ModelClient {
    const choice = { ...shown, baseUrl: this.list.unmasked(shown.baseUrl) };
    const key = this.keys.keyFor(choice.baseUrl);
    const provider = providerAt(choice.baseUrl);
    if (!key && provider && !provider.isLocal)
      throw new InputError(
        msg`${provider.title} needs a key. Set ${joinedByOr(provider.variables)}, or give the key in the page's model settings.`,
      );
    const id = JSON.stringify([modelId(choice), key]);
    const client = this.clients.get(id) ?? new ModelClient(choice, { key });
    this.clients.set(id, client);
    return client;
  }

  async close(): Promise<void> {
    const clients = [...this.clients.values()];
    this.clients.clear();
    await Promise.all(clients.map((client) => client.close()));
  }
}
