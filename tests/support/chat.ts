import type { Turn } from '@/lib/chat/state';
import type { ModelChoice } from '@/lib/model/choice';
import { Conversation, type RespondOptions } from '@/proxy/chat/conversation';
import { Driver } from '@/proxy/driver/driver';
import { ModelClient, type ModelClientOptions } from '@/proxy/model/model-client';
import { connect, defer } from './connect';
import { scriptedModel, type Scripted } from './scripted-model';

export const MODEL_KEY = 'sk-scripted-0123456789abcdef';

/** A conversation between a scripted model and a real server, in which every call is allowed. */
export async function chatWith(
  target: string[],
  script: Scripted[],
  settings: Partial<ModelChoice & ModelClientOptions> = {},
) {
  const server = await connect(target);
  const { baseUrl, requests } = await scriptedModel(defer, ...script);
  const model = new ModelClient(
    { baseUrl, api: 'chat-completions', name: 'scripted', toolStyle: 'native', ...settings },
    { key: { value: MODEL_KEY, from: 'MCP_INSPECT_API_KEY' }, ...settings },
  );
  defer(() => model.close());
  const conversation = Conversation.begin(server.connection, { purpose: 'chat', title: 'Test' });
  const respond = (options: Partial<RespondOptions> = {}) =>
    conversation.respond({
      model,
      servers: [new Driver(server.connection)],
      approve: () => Promise.resolve('allow'),
      signal: new AbortController().signal,
      ...options,
    });
  return {
    ...server,
    requests,
    conversation,
    respond,
    say(text: string, options?: Partial<RespondOptions>) {
      conversation.say([{ type: 'text', text }]);
      return respond(options);
    },
    turns: () => conversation.transcript.items.filter((item): item is Turn => item.kind === 'turn'),
  };
}
