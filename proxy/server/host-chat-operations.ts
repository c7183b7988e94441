import type { HostChatOutputs } from '@/lib/bridge/host-chat-contract';
import type { HostChats } from '@/lib/host-chat/host-chats';
import type * as Views from '@/lib/host-chat/views';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

export function hostChatOperations(workspace: Workspace): Pick<Handlers, keyof HostChatOutputs> {
  const chatsOf = async (connection: string): Promise<HostChats> =>
    (await import('@/proxy/store/host-chats')).hostChatsOf(workspace.view(connection).trace);
  const views = (): Promise<typeof Views> => import('@/lib/host-chat/views');
  return {
    hostConversations: async ({ connection }) =>
      Array.from((await chatsOf(connection)).conversations.values(), ({ summary }) => summary),
    async hostOutline({ connection, conversation, start }) {
      const chats = await chatsOf(connection);
      const { turns = [] } = chats.conversations.get(conversation) ?? {};
      return turns.slice(start).map((turn) => chats.outlineOf(turn));
    },
    hostInput: async ({ connection, seq }) =>
      (await views()).inputOf(await chatsOf(connection), seq),
    hostTurn: async ({ connection, seq }) => (await views()).turnOf(await chatsOf(connection), seq),
    hostSetup: async ({ connection, seq }) =>
      (await views()).setupOf(await chatsOf(connection), seq),
  };
}
