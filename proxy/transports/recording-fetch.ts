import { EventEmitter, once } from 'node:events';
import { codeOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { HeaderList } from '@/lib/protocol/transport';
import type { ServerSpec } from '@/lib/target/spec';
import { decodedBody } from '@/proxy/http/content-encoding';
import { CookieJar } from '@/proxy/http/cookie-jar';
import { Dispatchers, type OutgoingRequest } from '@/proxy/http/dispatchers';
import { exchangeOf, headerListOf, type HttpExchange } from '@/proxy/http/exchange';
import { PRODUCT } from '@/proxy/package-info';
import { HttpRecorder } from '@/proxy/pipeline/http-recorder';
import type { Pipeline, RecordedFrame } from '@/proxy/pipeline/pipeline';
import type { Outgoing } from './channel';
import { recordEventStream } from './event-stream';

const BODILESS_STATUSES = [204, 205, 304];

/** The SDK's transports would throw on a malformed message, so they get this in place of a frame. */
const NO_MESSAGES = '[]';

/** With `outgoing`, the request's body is that frame. */
export type Fetch = (
  address: string | URL,
  init?: RequestInit & { outgoing?: Outgoing },
) => Promise<Response>;

interface Events {
  /** Fires as the request leaves. The exchange is filled in as it goes on. */
  exchange: [exchange: HttpExchange];
  /** A stream ended or broke, and we did not close it. */
  streamEnd: [exchange: HttpExchange];
  /** Nothing listens at the address. */
  unreachable: [exchange: HttpExchange];
}

/**
 * A `fetch` for the SDK that records each exchange. It is built on undici's `request`, which,
 * unlike its `fetch`, adds no headers of its own, so the recorded ones are the ones sent.
 */
export class RecordingFetch extends EventEmitter<Events> {
  private readonly dispatchers: Dispatchers;
  private readonly cookies: CookieJar;
  private closed = false;

  constructor(
    private readonly pipeline: Pipeline,
    private readonly origin: string,
    private readonly spec: Pick<ServerSpec, 'headers' | 'caFile' | 'insecure'>,
    /** Takes each frame for the client, and returns whether it answers a pending request. */
    private readonly receive: (recorded: RecordedFrame) => boolean = () => false,
  ) {
    super();
    this.dispatchers = new Dispatchers(origin, spec);
    this.cookies = new CookieJar(origin);
  }

  readonly fetch: Fetch = async (address, init = {}) => {
    const { method = 'GET', outgoing, signal, body: given } = init;
    const url = new URL(address);
    const headers = this.headersFor(url, init);
    const form =
      typeof given === 'string' || given instanceof URLSearchParams ? given.toString() : undefined;
    const request = { method, url, headers, body: outgoing?.frame ?? form, links: outgoing?.links };
    const recorder = new HttpRecorder(this.pipeline, request);
    const { exchange, sent } = recorder;
    if (sent) outgoing?.onSent?.(sent, exchange);
    this.emit('exchange', exchange);

    const delivered = sent && (await this.pipeline.afterSteps(sent));
    if (sent && !delivered) {
      // A dropped request is like one that the network lost: the client waits until it gives up.
      if (signal && !signal.aborted) await once(signal, 'abort');
      throw new Error(msg`The request was dropped at a breakpoint.`);
    }
    if (delivered?.to === 'client') {
      this.receive(delivered);
      return Response.json([]);
    }
    const wasClosedByUs = (): boolean => signal?.aborted === true || this.closed;
    try {
      const body = delivered?.frame.text.raw ?? form;
      const response = await this.send(recorder, { ...request, body, signal }, wasClosedByUs);
      exchangeOf.set(response, exchange);
      return response;
    } catch (error) {
      if (!wasClosedByUs()) recorder.fail(error);
      if (codeOf(exchange.error) === 'ECONNREFUSED') this.emit('unreachable', exchange);
      throw error;
    }
  };

  async close(): Promise<void> {
    this.closed = true;
    await this.dispatchers.destroy();
  }

  private async send(
    recorder: HttpRecorder,
    request: OutgoingRequest,
    wasClosedByUs: () => boolean,
  ): Promise<Response> {
    const { exchange } = recorder;
    const sentAt = performance.now();
    const answer = await this.dispatchers.request(request);
    exchange.quietMs = performance.now() - sentAt;
    const head = { status: answer.statusCode, headers: headerListOf(answer.headers) };
    this.cookies.store(request.url, head.headers);
    recorder.head(head.status, head.headers);
    const body = decodedBody(answer);
    if (recorder.isStream) {
      const stream = recordEventStream(body, recorder, {
        receive: this.receive,
        onEnd: (error) => {
          if (wasClosedByUs()) return;
          if (error) recorder.fail(error);
          this.emit('streamEnd', exchange);
        },
      });
      return new Response(stream, head);
    }
    for await (const chunk of body as AsyncIterable<Buffer>) recorder.chunk(chunk);
    const { raw = null, recorded } = recorder.end() ?? {};
    if (recorded) this.receive(recorded);
    if (BODILESS_STATUSES.includes(head.status)) return new Response(null, head);
    return new Response(recorded && head.status < 300 ? NO_MESSAGES : raw, head);
  }

  private headersFor(url: URL, init: RequestInit): HeaderList {
    const headers = new Headers(init.headers);
    headers.set('user-agent', `${PRODUCT.name}/${PRODUCT.version}`);
    if (url.origin === this.origin) {
      for (const [name, value] of Object.entries(this.spec.headers ?? {})) headers.set(name, value);
    }
    this.cookies.addTo(headers, url);
    return [...headers];
  }
}
