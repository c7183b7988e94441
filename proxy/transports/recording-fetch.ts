import { EventEmitter } from 'node:events';
import type { Dispatcher } from 'undici';
import { codeOf } from '@/lib/errors';
import { unmaskNumbers } from '@/lib/json/exact-number';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import type { HeaderList } from '@/lib/trace/events';
import { maskHeaders, maskUrl } from '@/lib/trace/redact';
import type { Recorder } from '@/proxy/connection/recorder';
import { PRODUCT } from '@/proxy/package-info';
import { recordEventStream } from './event-stream';
import { createDispatcher } from './http-dispatcher';
import {
  describeNetworkError,
  isEventStream,
  needsAuthorization,
  type HttpExchange,
} from './http-exchange';
import { FrameTooLargeError } from './line-splitter';
import { wireText } from './wire-text';

const EVIDENCE_LENGTH = 2000;
const BODILESS_STATUSES = [204, 205, 304];

interface Events {
  /** Fires as the request leaves; the exchange is filled in as it goes on. */
  exchange: [exchange: HttpExchange];
  /** A stream ended or broke, other than by our own doing. */
  streamEnd: [exchange: HttpExchange];
  /** Nothing listens at the address. */
  unreachable: [exchange: HttpExchange];
}

/**
 * A `fetch` for the SDK that records each exchange. It is built on undici's `request`, which,
 * unlike its `fetch`, adds no headers of its own, so the recorded ones are the ones sent.
 */
export class RecordingFetch extends EventEmitter<Events> {
  private readonly dispatcher = createDispatcher();
  private closed = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly server: { origin: string; headers: Record<string, string> },
  ) {
    super();
  }

  readonly fetch = async (address: string | URL, init: RequestInit = {}): Promise<Response> => {
    const url = new URL(address);
    const method = init.method ?? 'GET';
    const headers = this.headersFor(url, init);
    const body = typeof init.body === 'string' ? unmaskNumbers(init.body) : undefined;
    const exchange: HttpExchange = { method, url: maskUrl(url.href) };

    const { seq: http } = this.recorder.record({
      from: 'client',
      kind: 'http-request',
      ...exchange,
      headers: maskHeaders(headers),
    });
    if (body !== undefined) this.recorder.sent(body, { http, exchange });
    this.emit('exchange', exchange);

    const isOurDoing = (): boolean => init.signal?.aborted === true || this.closed;
    const onFailure = (error: unknown): void => {
      if (isOurDoing()) return;
      exchange.error = error;
      this.recorder.record({
        from: 'inspector',
        kind: 'http-error',
        http,
        message: describeNetworkError(error),
      });
    };
    try {
      const path = url.pathname + url.search;
      const response = await this.dispatcher.request({
        origin: url.origin,
        path,
        method,
        headers: headers.flat(),
        body,
        signal: init.signal,
      });
      this.recordHead(response, http, exchange);
      const head = { status: response.statusCode, headers: exchange.headers };
      if (!isEventStream(exchange))
        return new Response(await this.recordBody(response.body, http, exchange), head);

      const stream = recordEventStream(response.body, http, this.recorder, (error) => {
        if (error) onFailure(error);
        if (!isOurDoing()) this.emit('streamEnd', exchange);
      });
      return new Response(stream, head);
    } catch (error) {
      onFailure(error);
      if (codeOf(exchange.error) === 'ECONNREFUSED') this.emit('unreachable', exchange);
      throw error;
    }
  };

  async close(): Promise<void> {
    this.closed = true;
    await this.dispatcher.destroy();
  }

  private headersFor(url: URL, init: RequestInit): HeaderList {
    const headers = new Headers(init.headers);
    headers.set('user-agent', `${PRODUCT.name}/${PRODUCT.version}`);
    if (url.origin === this.server.origin) {
      for (const [name, value] of Object.entries(this.server.headers)) headers.set(name, value);
    }
    return [...headers];
  }

  private recordHead(
    response: Dispatcher.ResponseData,
    http: number,
    exchange: HttpExchange,
  ): void {
    const headers = Object.entries(response.headers).flatMap(([name, values]) =>
      [values ?? []].flat().map((value): HeaderList[number] => [name, value]),
    );
    const status = response.statusCode;
    this.recorder.record({
      from: 'server',
      kind: 'http-response',
      http,
      status,
      headers: maskHeaders(headers),
    });
    exchange.status = status;
    exchange.headers = new Headers(headers);
  }

  /** Returns the body that the SDK is to read. */
  private async recordBody(
    body: AsyncIterable<Buffer>,
    http: number,
    exchange: HttpExchange,
  ): Promise<string | null> {
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of body) {
      if ((length += chunk.length) > MAX_FRAME_BYTES) throw new FrameTooLargeError();
      chunks.push(chunk);
    }
    const text = wireText(Buffer.concat(chunks));
    exchange.body = text.raw.slice(0, EVIDENCE_LENGTH);
    if (length === 0 || BODILESS_STATUSES.includes(exchange.status ?? 0)) return null;

    // Neither a refusal to authorize nor what a GET or DELETE gets is the answer to a message.
    const mayAnswer = exchange.method === 'POST' && !needsAuthorization(exchange);
    const standIns = mayAnswer ? this.recorder.received(text, { http }) : undefined;
    if (!standIns) this.recorder.record({ from: 'server', kind: 'http-body', http, ...text });
    return standIns && exchange.status === 200 ? JSON.stringify(standIns) : text.raw;
  }
}
