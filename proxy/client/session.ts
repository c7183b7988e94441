import { EventEmitter } from 'node:events';
import { asOwnEvidence } from '@/lib/diagnosis';
import { english, msg } from '@/lib/i18n/text';
import { asText } from '@/lib/json/as-text';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { at, isDeeperThan, objectAt, type Json, type JsonObject } from '@/lib/json/value';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import { cancellationOf, idCancelledBy } from '@/lib/protocol/cancellation';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { LISTEN } from '@/lib/protocol/listen';
import type { Handshake } from '@/lib/session/state';
import type { AbandonReason, CallLinks } from '@/lib/trace/events';
import { diagnoseTimeout } from '@/proxy/diagnosis/wire';
import { frameOf } from '@/proxy/pipeline/frame';
import type { Channel } from '@/proxy/transports/channel';
import type { ClientContext } from './context';
import type { Agreement } from './handshake';
import type { Outcome } from './requests';

export const DEFAULT_TIMEOUT_MS = 60_000;

/** Methods that may run long, and so are offered a progress token. */
const REPORTS_PROGRESS = ['tools/call', 'resources/read', 'prompts/get'];

export interface RequestOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** For a request that is meant to stay open. */
  untimed?: boolean;
  links?: CallLinks;
  /** Called with the `seq` of the request's frame, as soon as it is recorded. */
  onSent?: (seq: number) => void;
}

/** Requests to a server that has answered the handshake. */
export class Session {
  readonly isModern: boolean;
  readonly capabilities: JsonObject;
  private readonly counters: { id: number; progressToken: number };
  /** The ids and progress tokens that the user has sent by hand. Ours avoid them. */
  private readonly reserved = new Set<string>();
  /** Emits the token of each progress notification. A token that the user sets is shared by many requests. */
  private readonly progress = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly channel: Channel,
    private readonly context: ClientContext,
    private readonly agreement: Agreement,
    readonly handshake: Handshake,
  ) {
    this.isModern = agreement.envelope !== undefined;
    this.capabilities = agreement.serverCapabilities;
    // `initialize` had the id 0.
    this.counters = { id: this.isModern ? 0 : 1, progressToken: 1 };
    context.requests.on('message', (message) => {
      this.onServerMessage(message);
    });
  }

  /** Never rejects: whatever happens is an outcome, and is in the trace. */
  async request(
    method: string,
    given?: JsonObject,
    { signal, headers, untimed, links, onSent }: RequestOptions = {},
  ): Promise<Outcome> {
    const { requests, questions, spec, signal: runEnded } = this.context;
    if (signal?.aborted) return {};
    if (runEnded.aborted) return notSent(method, msg`Not connected`, msg`Connect again.`);
    const meta = this.metaFor(method, given);
    const params = Object.keys(meta).length > 0 ? { ...given, _meta: meta } : given;
    // Such a message could not be read back from the trace, so its answer would never be paired.
    if (isDeeperThan(params, MAX_JSON_DEPTH - 1)) {
      const reason = msg`The message would be nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`;
      return notSent(method, reason, msg`Give it flatter params.`);
    }
    const id = this.next('id');
    // Over Streamable HTTP, a modern client cancels a request by closing its stream.
    const stream =
      this.isModern && this.channel.kind === 'http' ? new AbortController() : undefined;
    const request = requests.send(this.channel, {
      frame: frameOf({ id, method, ...(params && { params }) }),
      headers,
      links,
      signal: stream?.signal,
      onSent: ({ seq }) => onSent?.(seq),
    });

    const timeoutMs = spec.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const withdraw = (why: AbandonReason, reason: string): void => {
      const diagnosis = why === 'timeout' ? diagnoseTimeout(method, timeoutMs) : undefined;
      if (!requests.abandon(request, why, diagnosis)) return;
      if (stream) stream.abort();
      else this.sendNotification(cancellationOf(id, reason, this.agreement.envelope));
    };
    const timer = setTimeout(() => {
      if (untimed || questions.keptUserBusyWithin(timeoutMs)) timer.refresh();
      else withdraw('timeout', english`Timed out`);
    }, timeoutMs);
    const cancel = (): void => {
      withdraw('cancelled', english`Cancelled by the user`);
    };
    signal?.addEventListener('abort', cancel);
    const [token, extend] = [progressEventOf(meta), (): unknown => timer.refresh()];
    if (meta.progressToken !== undefined) this.progress.on(token, extend);
    const outcome = await request.outcome;
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    this.progress.off(token, extend);
    return outcome;
  }

  notify(method: string): void {
    const { envelope } = this.agreement;
    this.sendNotification({ method, ...(envelope && { params: { _meta: envelope } }) });
  }

  /** Records that the client has stopped a call between two of its requests. */
  abandonCall(call: number, { diagnosis }: Outcome): void {
    const reason = diagnosis ? 'failed' : 'cancelled';
    const { pipeline } = this.context.requests;
    pipeline.lifecycle({ phase: 'abandoned', request: call, reason, diagnosis });
  }

  reserve({ id, params }: JsonObject): void {
    // Some servers take "5" and 5 for the same id.
    for (const value of [id, at(params, '_meta', 'progressToken')])
      this.reserved.add(asText(value ?? null));
  }

  /** If it cannot be delivered, History shows that. */
  private sendNotification(message: JsonObject): void {
    this.channel.send({ frame: frameOf(message) }).catch(() => undefined);
  }

  private next(counter: keyof Session['counters']): number {
    while (this.reserved.has(String(this.counters[counter]))) this.counters[counter]++;
    return this.counters[counter]++;
  }

  private onServerMessage(message: JsonObject): void {
    const { requests } = this.context;
    const { method, params } = message;
    if (method === 'notifications/progress') this.progress.emit(progressEventOf(params));
    const cancelled = idCancelledBy(message);
    if (cancelled === undefined) return;
    // This is how a modern server ends a subscription on stdio.
    const request = requests.withId(cancelled);
    if (request?.method === LISTEN) requests.abandon(request, 'cancelled');
  }

  private metaFor(method: string, params: JsonObject | undefined): JsonObject {
    const { meta = '', logLevel } = this.context.currentSpec();
    // A modern server logs nothing unless each request asks it to.
    const level = this.isModern
      ? (logLevel ?? (this.handshake.offers.logging ? 'debug' : undefined))
      : undefined;
    return {
      ...this.agreement.envelope,
      ...(REPORTS_PROGRESS.includes(method) && { progressToken: this.next('progressToken') }),
      ...(level && { [ENVELOPE.logLevel]: level }),
      ...objectAt(tryParseJson(meta)),
      ...objectAt(params, '_meta'),
    };
  }
}

function progressEventOf(holder: Json | undefined): string {
  return stringifyJson(at(holder, 'progressToken') ?? null);
}

function notSent(method: string, reason: string, fix: string): Outcome {
  return { diagnosis: { cause: msg`${method} was not sent.`, ...asOwnEvidence(reason), fix } };
}
