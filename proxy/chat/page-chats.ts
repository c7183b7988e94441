import type { ChatSetup } from '@/lib/bridge/chat-contract';
import type { Input } from '@/lib/bridge/contract';
import { withoutTools } from '@/lib/chat/tool-offer';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Part } from '@/lib/model/api';
import { argumentsOf, textOf } from '@/lib/model/writing';
import { excerpt } from '@/lib/text/plain';
import type { Connection } from '@/proxy/connection/connection';
import type { Workspace } from '@/proxy/connection/workspace';
import { Driver } from '@/proxy/driver/driver';
import type { Models } from '@/proxy/model/models';
import { Conversation } from './conversation';
import { PageChat, type PageRespondOptions } from './page-chat';

const TITLE_LENGTH = 80;

/** The Chat panel's conversations, and the tools that the user has allowed. Both end with their connection. */
export class PageChats {
  private readonly chats = new WeakMap<object, Map<number, PageChat>>();
  private readonly allowed = new WeakMap<object, Set<string>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly models: Models,
  ) {}

  find(connection: string, conversation: number): PageChat | undefined {
    return this.chats.get(this.workspace.view(connection))?.get(conversation);
  }

  get(connection: string, conversation: number): PageChat {
    const chat = this.find(connection, conversation);
    if (!chat) throw new InputError(msg`This conversation can only be read. Start a new chat.`);
    return chat;
  }

  /** Returns the conversation's id. If it throws, nothing was recorded, and the page keeps the text. */
  say({ connection, conversation, parts, replaces, setup }: Input<'say'>): number {
    const options = this.optionsFor(setup);
    const chat =
      conversation === undefined
        ? this.begin(this.workspace.get(connection), parts)
        : this.get(connection, conversation);
    chat.assertIdle();
    if (replaces !== undefined && !chat.conversation.transcript.hasMessage(replaces))
      throw new InputError(msg`That message is no longer in the conversation.`);
    chat.conversation.say(parts, replaces);
    this.respond(chat, options);
    return chat.conversation.id;
  }

  resume({ connection, conversation, setup }: Input<'resumeChat'>): void {
    const chat = this.get(connection, conversation);
    chat.assertIdle();
    this.respond(chat, this.optionsFor(setup));
  }

  decide({ connection, conversation, call, decision }: Input<'decideCall'>): void {
    const chat = this.get(connection, conversation);
    if (decision === 'always') this.setAllowed({ ...chat.decide(call, 'allow'), isAllowed: true });
    else if (typeof decision === 'string') chat.decide(call, decision);
    else {
      const edited = argumentsOf({ arguments: decision.edited });
      if (!edited) throw new InputError(msg`The arguments must be a JSON object.`);
      chat.decide(call, { edited });
    }
  }

  allowedTools(connection: string): string[] {
    return [...(this.allowed.get(this.workspace.view(connection)) ?? [])];
  }

  setAllowed({ connection, name, isAllowed }: Input<'setToolAllowed'>): void {
    const server = this.workspace.get(connection);
    const names = this.allowed.get(server) ?? new Set();
    if (isAllowed) names.add(name);
    else names.delete(name);
    this.allowed.set(server, names);
    server.emit('reread');
  }

  private begin(home: Connection, parts: Part[]): PageChat {
    const title = excerpt(textOf(parts.slice(-1)), TITLE_LENGTH);
    const chat = new PageChat(Conversation.begin(home, { purpose: 'chat', title }), {
      isAllowed: ({ connection, name }) => this.allowedTools(connection).includes(name),
      onChange: () => home.emit('reread'),
    });
    const chats = this.chats.get(home) ?? new Map<number, PageChat>();
    this.chats.set(home, chats.set(chat.conversation.id, chat));
    return chat;
  }

  private respond(chat: PageChat, options: PageRespondOptions): void {
    chat.respond(options).catch((error: unknown) => {
      this.workspace.emit('notice', msg`The chat ended with an error. ${messageOf(error)}`);
    });
  }

  private optionsFor({ model, servers, system, maxSteps }: ChatSetup): PageRespondOptions {
    const leftOut = new Map(servers.map(({ connection, without }) => [connection, without]));
    return {
      model: this.models.clientFor(model),
      servers: [...leftOut.keys()].map((id) => new Driver(this.workspace.get(id))),
      adjust: (offer) => withoutTools(offer, leftOut.get(offer.connection) ?? []),
      system,
      maxSteps,
    };
  }
}
