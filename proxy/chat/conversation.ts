import { setTimeout as delay } from 'node:timers/promises';
import type { ModelExchange } from '@/lib/chat/exchange';
import { mistakesUnder } from '@/lib/chat/host-mistakes';
import { requestOffer, withOfferedNames } from '@/lib/chat/host-offer';
import { mistakesIn } from '@/lib/chat/mistakes';
import type { EndReason, Mistake } from '@/lib/chat/state';
import type { OfferedTool, ServerOffer } from '@/lib/chat/tool-offer';
import { Transcript } from '@/lib/chat/transcript';
import { InputError } from '@/lib/errors';
import type { HostProfile } from '@/lib/host-profiles/profile';
import { msg } from '@/lib/i18n/text';
import { DEFAULT_MAX_STEPS } from '@/lib/limits';
import type { ModelRequest, Part } from '@/lib/model/api';
import type { ChatEventOf, ChatRecord } from '@/lib/trace/events';
import type { Connection } from '@/proxy/connection/connection';
import type { Driver } from '@/proxy/driver/driver';
import { unlessAborted } from '@/proxy/io/unless-aborted';
import type { ModelClient } from '@/proxy/model/model-client';
import { timeLimited } from '@/proxy/store/time-limit';
import type { Trace } from '@/proxy/store/trace';
import { offerOf, toolsListed } from './servers';
import { settleCall, type Approver, type CheckedCall } from './settle-call';

/** The waits before a failed request is sent again, unless the provider names one. */
const RETRY_DELAYS_MS = [1000, 4000];
const MAX_RETRY_DELAY_MS = 30_000;

export interface RespondOptions {
  model: ModelClient;
  /** The servers whose tools and instructions the model is given. */
  servers: readonly Driver[];
  /** Changes what a server offers, for example to leave out a tool or to try a description. */
  adjust?: (offer: ServerOffer) => ServerOffer;
  system?: string;
  /** Set by the Chat panel, whose calls stop at the user's breakpoints. */
  isFromChat?: boolean;
  /** The most requests to the model, not counting retries. */
  maxSteps?: number;
  /** Decides on each call. Without it, the first calls are only checked, and no tool is run. */
  approve?: Approver;
  /** Asked once a reply's calls are in the transcript. If it says no, none of them is run. */
  goesOn?: () => boolean;
  signal: AbortSignal;
}

export function transcriptOf(trace: Trace, conversation: number): Transcript {
  const index = trace.history.modelRows.conversations.get(conversation);
  if (!index) throw new InputError(msg`This trace has no such conversation. Start a new chat.`);
  return new Transcript(index.positions, (position) => trace.event(position));
}

/**
 * Carries on a conversation, which is recorded in the trace of one connection. It keeps no messages:
 * each request is made from the trace.
 */
export class Conversation {
  private readonly read: Transcript;

  constructor(
    readonly home: Connection,
    readonly id: number,
  ) {
    this.read = transcriptOf(home.trace, id);
  }

  static begin(
    home: Connection,
    about: Pick<ChatEventOf<'begin'>, 'purpose' | 'title'>,
  ): Conversation {
    return new Conversation(home, record(home, { phase: 'begin', ...about }));
  }

  get transcript(): Transcript {
    return this.read.update();
  }

  /** Adds a message of the user, or puts it in the place of the earlier one whose `seq` is `replaces`. */
  say(parts: Part[], replaces?: number): void {
    record(this.home, { phase: 'message', conversation: this.id, parts, replaces });
  }

  /** Lets the model work until it answers without a call, or something ends it. */
  async respond(options: RespondOptions): Promise<EndReason> {
    let reason: EndReason | undefined;
    try {
      for (let step = 0; !reason; step++) {
        if (options.signal.aborted) reason = 'stopped';
        else if (step === (options.maxSteps ?? DEFAULT_MAX_STEPS)) reason = 'steps';
        else reason = await this.step(options);
      }
      return reason;
    } finally {
      this.end(reason ?? 'failed');
    }
  }

  /** Records why the model has stopped working. `respond` does this itself. */
  end(reason: EndReason): void {
    record(this.home, { phase: 'end', conversation: this.id, reason });
  }

  /** Resolves with nothing if the model has results to go on with. */
  private async step(options: RespondOptions): Promise<EndReason | undefined> {
    const { model, servers, adjust, system: ownPrompt = '', approve, signal, isFromChat } = options;
    const { host } = model;
    await unlessAborted(Promise.all(servers.map(toolsListed)), signal);
    if (signal.aborted) return 'stopped';
    const offers = servers
      .map(({ connection }) => offerOf(connection, host))
      .map((offer) => adjust?.(offer) ?? offer);
    const { tools, system } = requestOffer(host, ownPrompt, offers);
    const messages = this.transcript.messagesFor(model.recordedUrl);
    const exchange = await this.ask(
      { system, messages: host ? withOfferedNames(messages, tools) : messages, tools },
      options,
    );
    if (options.signal.aborted) return 'stopped';
    if (exchange.failure) return 'failed';
    const calls = this.checkCalls(exchange, tools, host);
    if (calls.length === 0) return 'answered';
    if (!approve || options.goesOn?.() === false) return 'calls';
    for (const call of calls) {
      const result = await settleCall(call, {
        home: this.home,
        servers,
        approve,
        signal,
        isFromChat,
        host,
      });
      if (!result) return 'stopped';
      const { request, index } = call;
      record(this.home, { phase: 'result', conversation: this.id, request, index, ...result });
    }
    return undefined;
  }

  /** Sends a request, and again if its failure may pass. */
  async ask(
    request: Omit<ModelRequest, 'model'>,
    { model, signal }: Pick<RespondOptions, 'model' | 'signal'>,
  ): Promise<ModelExchange> {
    const { home, id: conversation } = this;
    for (let attempt = 0; ; attempt++) {
      const exchange = await model.send(request, home, { conversation, signal });
      this.read.adopt(exchange);
      const [retry, usualMs] = [exchange.failure?.retry, RETRY_DELAYS_MS[attempt]];
      if (!retry || usualMs === undefined) return exchange;
      const delayMs = retry.afterMs ?? usualMs;
      if (delayMs > MAX_RETRY_DELAY_MS) return exchange;
      record(home, { phase: 'retry', conversation, request: exchange.request.seq, delayMs });
      await delay(delayMs, undefined, { signal }).catch(() => undefined);
      if (signal.aborted) return exchange;
    }
  }

  private checkCalls(
    { request: { seq: request }, reply }: ModelExchange,
    offered: OfferedTool[],
    host: HostProfile | undefined,
  ): CheckedCall[] {
    return reply.calls.map((use, index) => {
      const tools = offered.filter(
        ({ namespace }) => !namespace || namespace.name === use.namespace,
      );
      const tool = tools.find(({ name }) => name === use.name)?.address;
      const mistakes: Mistake[] = host
        ? mistakesUnder(host, use, tools, timeLimited)
        : mistakesIn(use, tools, timeLimited);
      const { home, id: conversation } = this;
      // A trace may be opened under another id than its connection had.
      const named = tool?.connection === home.id ? { ...tool, connection: undefined } : tool;
      record(home, { phase: 'call', conversation, request, index, tool: named, mistakes });
      return { request, index, use, tool, mistakes };
    });
  }
}

function record({ pipeline }: Connection, event: ChatRecord): number {
  return pipeline.record({ from: 'inspector', kind: 'chat', ...event }).seq;
}
