import type { CallPlace, ChatStatus } from '@/lib/bridge/chat-contract';
import type { ToolAddress } from '@/lib/chat/state';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Connection } from '@/proxy/connection/connection';
import { unlessAborted } from '@/proxy/io/unless-aborted';
import type { Conversation, RespondOptions } from './conversation';
import type { Decision, ProposedCall } from './settle-call';

export type PageRespondOptions = Omit<RespondOptions, 'approve' | 'signal'>;

interface Hooks {
  isAllowed: (tool: ToolAddress) => boolean;
  onChange: () => void;
}

/** A conversation that goes on in the proxy, whether or not a page is looking at it. */
export class PageChat {
  private working: { stop: AbortController; done: Promise<unknown> } | undefined;
  private call: (ProposedCall & { decide?: (decision: Decision) => void }) | undefined;
  /** How often each server had been started when the model was last asked. */
  private attempts: [Connection, number][] = [];

  constructor(
    readonly conversation: Conversation,
    private readonly hooks: Hooks,
  ) {}

  get status(): ChatStatus {
    const { call, working, attempts } = this;
    return {
      isLive: true,
      isWorking: working !== undefined,
      call: call && { request: call.request, index: call.index, needsDecision: !!call.decide },
      hasRestarted: attempts.some(
        ([server, known]) => server.attempts !== known && server.summary.status === 'Connected',
      ),
    };
  }

  assertIdle(): void {
    if (this.working)
      throw new InputError(msg`The model is still working. Wait for it, or press Stop.`);
  }

  /** Closing any connection that it uses stops it, because that connection's trace is then closed. */
  async respond(options: PageRespondOptions): Promise<void> {
    const { conversation, hooks } = this;
    const servers = options.servers.map(({ connection }) => connection);
    const used = [conversation.home, ...servers];
    const stop = new AbortController();
    const { signal } = stop;
    const approve = (call: ProposedCall): Promise<Decision> => this.approve(call, signal);
    this.attempts = servers.map((server) => [server, server.attempts]);
    this.working = {
      stop,
      done: conversation.respond({ ...options, approve, signal, isFromChat: true }),
    };
    for (const { cleanUps } of used) cleanUps.add(this.stop);
    hooks.onChange();
    try {
      await this.working.done;
    } finally {
      for (const { cleanUps } of used) cleanUps.delete(this.stop);
      this.working = this.call = undefined;
      hooks.onChange();
    }
  }

  readonly stop = async (): Promise<void> => {
    this.working?.stop.abort();
    await Promise.allSettled([this.working?.done]);
  };

  /** Returns the call's tool. It names the call, so that a late click cannot decide on the next one. */
  decide({ request, index }: CallPlace, decision: Decision): ToolAddress {
    const { call } = this;
    if (!call?.decide || call.request !== request || call.index !== index)
      throw new InputError(msg`That call is no longer waiting for a decision.`);
    call.decide(decision);
    call.decide = undefined;
    return call.tool;
  }

  private async approve(call: ProposedCall, signal: AbortSignal): Promise<Decision> {
    const decided = new Promise<Decision>((decide) => {
      const isAllowed = this.hooks.isAllowed(call.tool);
      this.call = isAllowed ? call : { ...call, decide };
      if (isAllowed) decide('allow');
    });
    this.hooks.onChange();
    const decision = await unlessAborted(decided, signal);
    this.hooks.onChange();
    return decision ?? 'deny';
  }
}
