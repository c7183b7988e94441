import type { ChatOutputs } from '@/lib/bridge/chat-contract';
import type { ConversationFeed } from '@/proxy/chat/conversation-feed';
import type { PageChats } from '@/proxy/chat/page-chats';
import { Connection } from '@/proxy/connection/connection';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

interface Loaded {
  chats: PageChats;
  feed: ConversationFeed;
}

export function chatOperations(workspace: Workspace): Pick<Handlers, keyof ChatOutputs> {
  let loading: Promise<Loaded> | undefined;
  const loaded = (): Promise<Loaded> => (loading ??= load(workspace));
  return {
    conversations({ connection }) {
      const view = workspace.view(connection);
      // A connection's eval runs are opened from their results.
      return [...view.trace.history.modelRows.conversations.values()]
        .filter(({ purpose }) => purpose !== 'eval' || !(view instanceof Connection))
        .map(({ id, purpose, title, time }) => ({ id, purpose, title, time }));
    },
    conversation: async (input) => (await loaded()).feed.next(input),
    say: async (input) => (await loaded()).chats.say(input),
    resumeChat: async (input) => {
      (await loaded()).chats.resume(input);
    },
    stopChat: async ({ connection, conversation }) =>
      (await loaded()).chats.get(connection, conversation).stop(),
    decideCall: async (input) => {
      (await loaded()).chats.decide(input);
    },
    allowedTools: async ({ connection }) => (await loaded()).chats.allowedTools(connection),
    setToolAllowed: async (input) => {
      (await loaded()).chats.setAllowed(input);
    },
    rowOfEvent({ connection, seq }) {
      const { trace } = workspace.view(connection);
      const row = trace.history.row(trace.rowAt(seq));
      return trace.event(row.event).seq === seq ? row : null;
    },
  };
}

async function load(workspace: Workspace): Promise<Loaded> {
  const [{ PageChats }, { ConversationFeed }, models] = await Promise.all([
    import('@/proxy/chat/page-chats'),
    import('@/proxy/chat/conversation-feed'),
    workspace.models(),
  ]);
  const chats = new PageChats(workspace, models);
  return { chats, feed: new ConversationFeed(workspace, chats) };
}
