import { EventEmitter } from 'node:events';
import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { idOf, kindOf } from '@/lib/protocol/message';
import type { ResponseRef } from '@/lib/session/state';
import type { AbandonReason, TraceEvent } from '@/lib/trace/events';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { diagnoseInterceptedTimeout } from '@/proxy/diagnosis/wire';
import type { HttpExchange } from '@/proxy/http/exchange';
import type { Pipeline, RecordedFrame } from '@/proxy/pipeline/pipeline';
import type { Channel, Outgoing } from '@/proxy/transports/channel';

export interface Answer {
  /** The method of the request. */
  method: string;
  response: JsonObject;
  ref: ResponseRef;
  /** The event that `ref` names, so that it need not be read back. */
  event?: TraceEvent;
}

/** How a request ended. Without an answer or a diagnosis, the user cancelled it. */
export interface Outcome {
  answer?: Answer;
  diagnosis?: Diagnosis;
  /** The last HTTP exchange that carried the request. */
  exchange?: HttpExchange;
}

/** A request of ours, from when it is sent until the trace holds its outcome. */
export class PendingRequest {
  readonly outcome: Promise<Outcome>;
  /** Resolves once the channel has sent the frame, with the channel's error if it could not. */
  sending: Promise<unknown> = Promise.resolve();
  /** Where the request was last recorded. A request that is sent again is recorded again. */
  sent: { row: number; seq: number; exchange: HttpExchange | undefined } | undefined;
  /** The response has come, though a step may still hold it. */
  isAnswered = false;
  settle: (outcome: Outcome) => void = () => undefined;

  constructor(
    /** As JSON text. */
    readonly id: string,
    readonly method: string,
  ) {
    this.outcome = new Promise((resolve) => (this.settle = resolve));
  }
}

interface Events {
  /** A request or a notification from the server, with the `seq` of its frame. */
  message: [message: JsonObject, seq: number];
}

/**
 * Our requests in one run. A request is settled by the response that the trace pairs it with, so the
 * client and History cannot disagree about which answer belongs to which request.
 */
export class Requests extends EventEmitter<Events> {
  private readonly pending = new Set<PendingRequest>();
  private readonly byRow = new Map<number | undefined, PendingRequest>();

  constructor(readonly pipeline: Pipeline) {
    super();
  }

  /** Sends a frame that may be answered. It fails as soon as its HTTP exchange ends without an answer. */
  send(channel: Pick<Channel, 'send'>, outgoing: Outgoing): PendingRequest {
    const { messages } = outgoing.frame;
    const index = Math.max(0, messages.map(kindOf).indexOf('request'));
    const message = messages[index] ?? {};
    const request = new PendingRequest(idOf(message), stringAt(message, 'method') ?? '');
    const links = { ...outgoing.links };
    const fail = (error?: unknown): unknown => {
      if (this.pending.has(request) && !request.isAnswered)
        this.abandon(request, 'failed', diagnoseUnanswered(request, error));
      return error;
    };
    this.pending.add(request);
    request.sending = channel
      .send({
        ...outgoing,
        links,
        isAwaited: () => this.pending.has(request),
        onExchangeEnd: fail,
        onSent: (recorded, exchange) => {
          // If the frame is sent again, it continues the call that it began.
          links.call ??= recorded.seq;
          this.follow(request, { row: recorded.rows[index] ?? 0, seq: recorded.seq, exchange });
          outgoing.onSent?.(recorded, exchange);
        },
      })
      .catch(fail);
    return request;
  }

  /** Takes a recorded frame for the client. Returns whether it answers a pending request. */
  readonly receive = (recorded: RecordedFrame): boolean => {
    const answered = recorded.rows.map((row) => this.byRow.get(row));
    for (const request of answered) if (request) request.isAnswered = true;
    this.pipeline.pass(recorded, (delivered) => {
      const { messages } = delivered.frame;
      for (const [index, request] of answered.entries())
        if (request && this.release(request)) settleWith(request, messages[index] ?? {}, delivered);
      for (const message of messages)
        if (typeof message.method === 'string') this.emit('message', message, delivered.seq);
    });
    return answered.some(Boolean);
  };

  /** Takes the id as JSON text. */
  withId(id: string): PendingRequest | undefined {
    return [...this.pending].findLast((request) => request.id === id);
  }

  /** Stops waiting for a request, and records why. Returns false if it had already settled. */
  abandon(request: PendingRequest, reason: AbandonReason, given?: Diagnosis): boolean {
    const { sent } = request;
    if (!this.release(request)) return false;
    const wasKeptWaiting = reason === 'timeout' && sent && this.pipeline.wasIntercepted(sent.seq);
    const diagnosis = wasKeptWaiting ? diagnoseInterceptedTimeout(request.method) : given;
    if (sent) this.pipeline.lifecycle({ phase: 'abandoned', request: sent.seq, reason, diagnosis });
    request.settle({ diagnosis, exchange: sent?.exchange });
    return true;
  }

  /** Settles every pending request, once the run's `end` event is in the trace. */
  end(diagnosis: Diagnosis | undefined): void {
    for (const request of this.pending) {
      this.release(request);
      request.settle({ diagnosis, exchange: request.sent?.exchange });
    }
  }

  private follow(request: PendingRequest, sent: NonNullable<PendingRequest['sent']>): void {
    const { row, seq, exchange } = request.sent ?? {};
    const diagnosis = exchange?.retriedAfter;
    if (diagnosis && seq !== undefined)
      this.pipeline.lifecycle({ phase: 'abandoned', request: seq, reason: 'failed', diagnosis });
    this.byRow.delete(row);
    request.sent = sent;
    if (this.pending.has(request)) this.byRow.set(sent.row, request);
    else this.pipeline.lifecycle({ phase: 'abandoned', request: sent.seq, reason: 'cancelled' });
  }

  private release(request: PendingRequest | undefined): PendingRequest | undefined {
    this.byRow.delete(request?.sent?.row);
    return request && this.pending.delete(request) ? request : undefined;
  }
}

function settleWith(
  request: PendingRequest,
  response: JsonObject,
  { position, event }: RecordedFrame,
): void {
  const exchange = request.sent?.exchange;
  if (exchange) exchange.answer = { error: response.error ?? undefined };
  const ref = { event: position, id: idOf(response) };
  request.settle({ answer: { method: request.method, response, ref, event }, exchange });
}

function diagnoseUnanswered({ method, sent }: PendingRequest, error: unknown): Diagnosis {
  if (sent?.exchange) return diagnoseHttp(sent.exchange);
  return {
    cause: msg`${method} could not be sent.`,
    evidence: [messageOf(error)],
    fix: msg`Connect again.`,
  };
}
