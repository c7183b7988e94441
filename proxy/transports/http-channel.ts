import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { msg } from '@/lib/i18n/text';
import { objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { kindOf } from '@/lib/protocol/message';
import { isHandshakeMethod } from '@/lib/session/run-state';
import { isAccepted, isEventStream, type HttpExchange } from '@/proxy/http/exchange';
import type { Channel, Outgoing } from './channel';
import type { Fetch } from './recording-fetch';

/**
 * Sends frames through one of the SDK's HTTP transports, which keeps the session, sets the headers,
 * follows redirects and resumes streams. The transport never handles a frame's text: it takes only
 * valid messages, and would round their numbers. Its request body is a ticket, for which `fetch`
 * is given the frame.
 */
export class HttpChannel implements Channel {
  private readonly transport: Transport;
  private readonly byTicket = new Map<unknown, Outgoing>();
  private lastTicket = 0;

  constructor(
    readonly kind: 'http' | 'sse',
    readonly url: URL,
    fetch: Fetch,
  ) {
    const SdkTransport = kind === 'http' ? StreamableHTTPClientTransport : SSEClientTransport;
    this.transport = new SdkTransport(url, {
      fetch: (address, init) =>
        fetch(address, { ...init, outgoing: this.byTicket.get(init?.body) }),
    });
  }

  start(): Promise<void> {
    return this.transport.start();
  }

  async send(outgoing: Outgoing): Promise<void> {
    const { frame, headers, signal, onSent, onExchangeEnd } = outgoing;
    const ticket = ++this.lastTicket;
    const latest: { exchange?: HttpExchange } = {};
    this.byTicket.set(String(ticket), {
      ...outgoing,
      onSent: (recorded, exchange) => onSent?.(recorded, (latest.exchange = exchange)),
    });
    const message = Object.defineProperty(outlineOf(frame.messages), 'toJSON', {
      value: () => ticket,
    });
    try {
      await this.transport.send(message, {
        headers,
        requestSignal: signal,
        onRequestStreamEnd: onExchangeEnd,
      });
    } finally {
      this.byTicket.delete(String(ticket));
    }
    const { exchange } = latest;
    if (!exchange) return;
    if (exchange.answer && exchange.status === 202 && exchange.body?.includes('"result"'))
      throw new Error(msg`The answer came in the body of a 202, which clients do not read.`);
    if (!this.mayYetBeAnswered(exchange)) onExchangeEnd?.();
  }

  setProtocolVersion(version: string): void {
    this.transport.setProtocolVersion?.(version);
  }

  /** Tells a server that keeps sessions that ours is over. */
  async endSession(): Promise<void> {
    if (this.transport instanceof StreamableHTTPClientTransport)
      await this.transport.terminateSession();
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  private mayYetBeAnswered(exchange: HttpExchange): boolean {
    if (this.kind === 'sse') return isAccepted(exchange);
    if (exchange.status === 200) return isEventStream(exchange);
    // Some servers accept a request with 202 and answer on the GET stream, which opens after the handshake.
    return !isHandshakeMethod(exchange.rpcMethod ?? '');
  }
}

/** A valid message from which the transport works out a frame's headers, and whether to expect an answer. */
function outlineOf(messages: JsonObject[]): JSONRPCMessage {
  const message = messages.find((one) => kindOf(one) === 'request') ?? messages[0];
  const kind = message && kindOf(message);
  if (kind === 'response') return { jsonrpc: '2.0', id: 0, result: {} };
  const [method = '', params] = [stringAt(message, 'method'), objectAt(message, 'params')];
  // Text that is not JSON-RPC may be answered too, if only by a refusal.
  return { jsonrpc: '2.0', ...(kind !== 'notification' && { id: 0 }), method, params };
}
