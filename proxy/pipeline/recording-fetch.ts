import { EventEmitter } from 'node:events';
import type { Dispatcher } from 'undici';
import { codeOf } from '@/lib/errors';
import { unmaskNumbers } from '@/lib/json/exact-number';
import { maskHeaders, maskOAuthBody, maskSecrets, maskUrl, secretsIn } from '@/lib/masking/redact';
import type { HeaderList } from '@/lib/protocol/transport';
import type { ServerSpec } from '@/lib/target/spec';
import { afterByteOrderMark, BYTE_ORDER_MARK } from '@/lib/trace/byte-order-mark';
import type { WireText } from '@/lib/trace/events';
import { decodedBody } from '@/proxy/http/content-encoding';
import { CookieJar } from '@/proxy/http/cookie-jar';
import { Dispatchers } from '@/proxy/http/dispatchers';
import {
  describeNetworkError,
  exchangeOf,
  hasLostSession,
  headerListOf,
  isEventStream,
  mediaTypeOf,
  needsAuthorization,
  type HttpExchange,
} from '@/proxy/http/exchange';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { readBody } from '@/proxy/io/read-body';
import { wireText } from '@/proxy/io/wire-text';
import { PRODUCT } from '@/proxy/package-info';
import { recordEventStream } from './event-stream';
import type { Recorder } from './recorder';

const EVIDENCE_LENGTH = 2000;
/** What marks a sign-in page, such as its password field, comes after its styles and scripts. */
const PAGE_EVIDENCE_LENGTH = 50_000;
const BODILESS_STATUSES = [204, 205, 304];

export type Fetch = (address: string | URL, init?: RequestInit) => Promise<Response>;

interface Events {
  /** Fires as the request leaves; the exchange is filled in as it goes on. */
  exchange: [exchange: HttpExchange];
  /** A stream ended or broke, other than by our own doing. */
  streamEnd: [exchange: HttpExchange];
  /** Nothing listens at the address. */
  unreachable: [exchange: HttpExchange];
}

/** One exchange as it is being recorded. */
interface Recording {
  http: number;
  exchange: HttpExchange;
  /** What to send. */
  body: string | undefined;
  /** Takes out of a response the credentials that it quotes or grants. */
  mask: (text: string) => string;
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
    private readonly recorder: Recorder,
    private readonly origin: string,
    private readonly spec: Pick<ServerSpec, 'headers' | 'caFile' | 'insecure'>,
    /** OAuth's bodies are no frames, and are masked. */
    private readonly purpose: 'protocol' | 'oauth' = 'protocol',
  ) {
    super();
    this.dispatchers = new Dispatchers(origin, spec);
    this.cookies = new CookieJar(origin);
  }

  readonly fetch: Fetch = async (address, init = {}) => {
    const url = new URL(address);
    const method = init.method ?? 'GET';
    const headers = this.headersFor(url, init);
    const body =
      typeof init.body === 'string' || init.body instanceof URLSearchParams
        ? unmaskNumbers(init.body.toString())
        : undefined;
    const recording = this.recordRequest(method, url, headers, body);
    const { http, exchange } = recording;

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
      const request = {
        origin: url.origin,
        path: url.pathname + url.search,
        method,
        headers: headers.flat(),
        body: recording.body,
        signal: init.signal,
      };
      const sentAt = performance.now();
      const answer = await this.dispatchers.for(url).request(request);
      exchange.quietMs = performance.now() - sentAt;
      const head = this.recordHead(answer, recording);
      this.cookies.keep(url, head.headers);
      const content =
        isEventStream(exchange) && this.purpose === 'protocol'
          ? recordEventStream(decodedBody(answer), recording, this.recorder, (error) => {
              if (error) onFailure(error);
              if (!isOurDoing()) this.emit('streamEnd', exchange);
            })
          : await this.recordBody(decodedBody(answer), recording);
      const response = new Response(content, head);
      exchangeOf.set(response, exchange);
      return response;
    } catch (error) {
      onFailure(error);
      if (codeOf(exchange.error) === 'ECONNREFUSED') this.emit('unreachable', exchange);
      throw error;
    }
  };

  async close(): Promise<void> {
    this.closed = true;
    await this.dispatchers.destroy();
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

  private recordRequest(
    method: string,
    address: URL,
    headers: HeaderList,
    body: string | undefined,
  ): Recording {
    const isOAuth = this.purpose === 'oauth';
    const url = maskUrl(address.href);
    const recordedBody = isOAuth && body !== undefined ? maskOAuthBody(body) : undefined;
    const requestHeaders = maskHeaders(headers);
    const {
      seq: http,
      rows: [row],
    } = this.recorder.record({
      from: 'client',
      kind: 'http-request',
      method,
      url,
      headers: requestHeaders,
      body: recordedBody,
    });
    const exchange: HttpExchange = {
      method,
      url,
      row,
      requestHeaders,
      requestBody: recordedBody,
      hadSession: headers.some(([name]) => name === 'mcp-session-id'),
    };
    const sent =
      isOAuth || body === undefined ? body : this.recorder.sent(body, { http, exchange });
    this.emit('exchange', exchange);

    const secrets = secretsIn(address, headers, isOAuth ? body : undefined);
    return {
      http,
      exchange,
      body: sent,
      mask: (text) => maskSecrets(isOAuth ? maskOAuthBody(text) : text, secrets),
    };
  }

  private recordHead(
    response: Dispatcher.ResponseData,
    { http, exchange, mask }: Recording,
  ): { status: number; headers: HeaderList } {
    const headers = headerListOf(response.headers);
    const status = response.statusCode;
    // `mask` would also hide the name of a cookie that we sent. `maskHeaders` hides all but that.
    const masked = maskHeaders(
      headers.map(([name, value]) => [name, name === 'set-cookie' ? value : mask(value)]),
    );
    this.recorder.record({ from: 'server', kind: 'http-response', http, status, headers: masked });
    exchange.status = status;
    exchange.headers = new Headers(masked);
    return { status, headers };
  }

  /** Returns the body that the SDK is to read. */
  private async recordBody(
    body: AsyncIterable<Buffer>,
    { http, exchange, mask }: Recording,
  ): Promise<string | null> {
    const bytes = await readBody(body);
    if (!bytes) throw new FrameTooLargeError();
    if (bytes.length === 0 || BODILESS_STATUSES.includes(exchange.status ?? 0)) return null;
    const whole = wireText(bytes);
    const json = afterByteOrderMark(whole);
    if (json)
      this.recorder.record({ from: 'server', kind: 'http-body', http, raw: BYTE_ORDER_MARK });
    const text = json ?? whole;
    const masked = (): WireText => {
      const raw = mask(text.raw);
      return raw === text.raw ? text : { raw };
    };
    // A refusal is masked even if it is a frame, and for the SDK too, which quotes it in errors.
    const isRefusal = (exchange.status ?? 0) >= 300;
    const passedOn = isRefusal ? masked() : text;
    if (isRefusal) keepAsEvidence(passedOn, exchange);

    // A refusal to authorize, a lost session, and what a GET or DELETE gets, answer no message.
    const mayAnswer =
      this.purpose === 'protocol' &&
      exchange.method === 'POST' &&
      !needsAuthorization(exchange) &&
      !hasLostSession(exchange);
    const standIns = mayAnswer ? this.recorder.received(passedOn, { http }) : undefined;
    const recorded = standIns ? passedOn : masked();
    if (!standIns) this.recorder.record({ from: 'server', kind: 'http-body', http, ...recorded });
    if (!isRefusal) keepAsEvidence(recorded, exchange);
    return standIns && !isRefusal ? JSON.stringify(standIns) : passedOn.raw;
  }
}

function keepAsEvidence({ raw }: WireText, exchange: HttpExchange): void {
  const length = mediaTypeOf(exchange) === 'text/html' ? PAGE_EVIDENCE_LENGTH : EVIDENCE_LENGTH;
  // A slice would keep all of a long text alive, so it is copied.
  exchange.body = raw.length > length ? structuredClone(raw.slice(0, length)) : raw;
}
