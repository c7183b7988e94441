import { EventEmitter } from 'node:events';
import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/client';
import type { Diagnosis } from '@/lib/diagnosis';
import { stringifyJson } from '@/lib/json/text';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { idOf, kindOf, messagesIn } from '@/lib/protocol/message';
import type {
  AbandonReason,
  EventBody,
  HttpCarrier,
  Lifecycle,
  WireText,
} from '@/lib/trace/events';
import type { HttpExchange } from '@/proxy/http/exchange';
import type { Appended, Trace } from '@/proxy/store/trace';
import { PendingRequest } from './pending-request';
import { initiativeStandIn, responseStandIn } from './stand-ins';

interface Events {
  /** For the SDK, from the server's stdout. */
  stdioMessage: [standIn: JSONRPCMessage];
  notification: [message: JsonObject];
}

/** Text that is to cross the wire in place of a message. */
interface Substitute {
  text: string;
  onSent: (row: number) => void;
}

/** Writes one run into the trace, and settles our requests from what it has written. */
export class Recorder extends EventEmitter<Events> {
  /** The request that the SDK sent last. */
  latest: PendingRequest | undefined;
  /** Why the handshake failed, for as long as it is being tried again in another way. */
  firstFailure: Diagnosis | undefined;
  private readonly run: number;
  private readonly pendingById = new Map<string, PendingRequest>();
  private readonly pendingByRow = new Map<number, PendingRequest>();
  private readonly substitutes = new Map<string, Substitute>();

  constructor(private readonly trace: Trace) {
    super();
    this.run = trace.beginRun();
    // Each request in flight listens for its progress.
    this.setMaxListeners(0);
  }

  record(body: EventBody, messages?: JsonObject[]): Appended {
    return this.trace.append(this.run, body, messages);
  }

  lifecycle(event: Lifecycle): void {
    this.record({ from: 'inspector', kind: 'lifecycle', ...event });
  }

  expect(id: RequestId, method: string): PendingRequest {
    return (this.latest = this.expectAside(id, method));
  }

  /** For a request that the SDK does not send, and that therefore is not the `latest`. */
  expectAside(id: RequestId, method: string): PendingRequest {
    const request = new PendingRequest(id, method);
    this.pendingById.set(stringifyJson(id), request);
    return request;
  }

  pending(id: string): PendingRequest | undefined {
    return this.pendingById.get(id);
  }

  /** Whether the text is a request of ours that is no longer awaited. */
  hasGivenUp(raw: string): boolean {
    return messagesIn(raw).some(
      (message) => kindOf(message) === 'request' && !this.pending(idOf(message)),
    );
  }

  /** Holds until the returned function is called. */
  substitute(standIn: string, substitute: Substitute): () => void {
    this.substitutes.set(standIn, substitute);
    return () => this.substitutes.delete(standIn);
  }

  /** Records a transport's message, and returns the text to put on the wire for it. */
  sent(given: string, via?: { http: number; exchange: HttpExchange }): string {
    const substitute = this.substitutes.get(given);
    const raw = substitute?.text ?? given;
    const messages = messagesIn(raw);
    const { seq, rows } = this.record(
      { from: 'client', kind: 'frame', http: via?.http, raw },
      messages,
    );
    const row = rows[messages.findIndex((one) => kindOf(one) === 'request')] ?? rows[0] ?? 0;
    const [message] = substitute ? messagesIn(given) : messages;
    if (via) via.exchange.rpcMethod = stringAt(messages[0], 'method');
    const request = message && kindOf(message) === 'request' && this.pending(idOf(message));
    if (request) this.follow(request, { row, seq, exchange: via?.exchange });
    substitute?.onSent(row);
    return raw;
  }

  /** Records the text if it is a frame, and returns what the SDK is to see of it. */
  received(text: WireText, carrier?: HttpCarrier): JSONRPCMessage[] | undefined {
    const messages = messagesIn(text.raw);
    if (messages.length === 0) return undefined;
    const { position, rows } = this.record(
      { from: 'server', kind: 'frame', ...carrier, ...text },
      messages,
    );
    return messages.flatMap((message, index) => {
      const request = this.pendingByRow.get(rows[index] ?? -1);
      if (request) {
        this.release(request);
        const exchange = request.sent?.exchange;
        if (exchange) exchange.answer = { error: message.error ?? undefined };
        request.settle({
          answer: {
            method: request.method,
            response: message,
            ref: { event: position, id: idOf(message) },
          },
        });
        return responseStandIn(request.id, message);
      }
      if (kindOf(message) === 'notification') this.emit('notification', message);
      return initiativeStandIn(message) ?? [];
    });
  }

  /** Stops waiting for a request, and records why. Does nothing if it has settled. */
  abandon(request: PendingRequest, reason: AbandonReason, diagnosis?: Diagnosis): void {
    if (!this.release(request)) return;
    if (request.sent)
      this.lifecycle({ phase: 'abandoned', request: request.sent.seq, reason, diagnosis });
    request.settle({ diagnosis });
  }

  end(event: Omit<Extract<Lifecycle, { phase: 'end' }>, 'phase'>): void {
    this.lifecycle({ phase: 'end', ...event });
    for (const request of this.pendingById.values()) {
      this.release(request);
      request.settle({ diagnosis: event.diagnosis });
    }
  }

  private follow(request: PendingRequest, sent: NonNullable<PendingRequest['sent']>): void {
    if (request.sent) this.pendingByRow.delete(request.sent.row);
    if (request.sent?.exchange?.retriedAfter) {
      this.lifecycle({
        phase: 'abandoned',
        request: request.sent.seq,
        reason: 'failed',
        diagnosis: request.sent.exchange.retriedAfter,
      });
    }
    request.sent = sent;
    this.pendingByRow.set(sent.row, request);
    request.onSent?.(sent.row);
  }

  private release(request: PendingRequest): boolean {
    const id = stringifyJson(request.id);
    if (request.sent) this.pendingByRow.delete(request.sent.row);
    // Each attempt at a handshake counts its ids from zero again.
    return this.pendingById.get(id) === request && this.pendingById.delete(id);
  }
}
