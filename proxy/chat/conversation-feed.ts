import type { ChatStatus, ConversationUpdate } from '@/lib/bridge/chat-contract';
import type { Input } from '@/lib/bridge/contract';
import type { Transcript } from '@/lib/chat/transcript';
import { Connection } from '@/proxy/connection/connection';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Trace } from '@/proxy/store/trace';
import { transcriptOf } from './conversation';
import type { PageChats } from './page-chats';

/** A page that has left never asks again, so its last request must not wait for ever. */
const MAX_WAIT_MS = 30_000;

/** Gives pages a conversation, and then each change to it as soon as it is recorded. */
export class ConversationFeed {
  private readonly waiting = new Set<() => void>();
  /** For each trace, the conversation that was last read, unless a chat has its own transcript. */
  private readonly lastRead = new WeakMap<Trace, { id: number; transcript: Transcript }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly chats: PageChats,
  ) {
    const wake = (): void => {
      for (const check of this.waiting) check();
    };
    workspace.on('change', wake).on('recorded', wake);
  }

  async next({
    connection,
    conversation,
    known,
  }: Input<'conversation'>): Promise<ConversationUpdate> {
    const { trace } = this.workspace.view(connection);
    const { positions = [] } = trace.history.modelRows.conversations.get(conversation) ?? {};
    const status = (): ChatStatus => this.statusOf(connection, conversation);
    if (known)
      await this.until(
        () =>
          !this.workspace.views.some(({ id }) => id === connection) ||
          positions.length !== known.revision ||
          JSON.stringify(status()) !== known.status,
      );
    const transcript =
      this.chats.find(connection, conversation)?.conversation.transcript ??
      this.read(trace, conversation);
    const { revision, length, ending } = transcript;
    const changed = transcript.changedSince(known?.revision ?? 0);
    return { revision, length, changed, ending, status: status() };
  }

  private statusOf(connection: string, conversation: number): ChatStatus {
    const view = this.workspace.view(connection);
    const isLive = view instanceof Connection || view.isLive;
    const chat = this.chats.find(connection, conversation);
    return chat?.status ?? { isLive, isWorking: false, hasRestarted: false };
  }

  private read(trace: Trace, id: number): Transcript {
    const last = this.lastRead.get(trace);
    const transcript = last?.id === id ? last.transcript : transcriptOf(trace, id);
    this.lastRead.set(trace, { id, transcript });
    return transcript.update();
  }

  private until(hasChanged: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.waiting.delete(check);
        resolve();
      };
      const check = (): void => {
        if (hasChanged()) finish();
      };
      const timer = setTimeout(finish, MAX_WAIT_MS).unref();
      this.waiting.add(check);
      check();
    });
  }
}
