import { stringAt } from '@/lib/json/value';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import {
  maskHeaders,
  maskOAuthBody,
  maskSecrets,
  maskTokens,
  maskUrl,
  maskUrlsIn,
  secretsIn,
} from '@/lib/masking/redact';
import type { HeaderList } from '@/lib/protocol/transport';
import { afterByteOrderMark, BYTE_ORDER_MARK } from '@/lib/trace/byte-order-mark';
import type { CallLinks, EventOf, WireText } from '@/lib/trace/events';
import {
  describeNetworkError,
  hasLostSession,
  mediaTypeOf,
  needsAuthorization,
  sentHeader,
  type HttpExchange,
} from '@/proxy/http/exchange';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { sseReader } from '@/proxy/io/sse-reader';
import { wireText, withRaw } from '@/proxy/io/wire-text';
import { Frame } from './frame';
import type { Pipeline, RecordedFrame } from './pipeline';

const EVIDENCE_LENGTH = 2000;
/** What marks a sign-in page, such as its password field, comes after its styles and scripts. */
const PAGE_EVIDENCE_LENGTH = 50_000;

export interface HttpRequest {
  method: string;
  url: URL;
  headers: HeaderList;
  /** A string is a body that is not meant as JSON-RPC, such as an OAuth form. */
  body: Frame | string | undefined;
  links?: CallLinks;
  /** The credentials of a request that its caller has masked already. */
  secrets?: string[];
}

/** A response's body, or one event of its stream. */
export interface ResponsePart {
  /** The text as it came, except that credentials are masked in a refusal. */
  raw: string;
  /** Set if the text was recorded as a frame. */
  recorded?: RecordedFrame;
  sse?: EventOf<'frame'>['sse'];
}

/** Writes one HTTP exchange into the trace with its credentials masked, for our client or a tap. */
export class HttpRecorder {
  readonly exchange: HttpExchange;
  /** The frame that the request carried. */
  readonly sent: RecordedFrame | undefined;
  /** If the response is a stream, these are told its events and its `retry` fields. */
  onEvent: ((part: ResponsePart) => void) | undefined;
  onRetry: ((ms: number) => void) | undefined;
  private readonly http: number;
  private readonly secrets: string[];
  private readEvents: ((chunk: Buffer) => void) | undefined;
  private chunks: Buffer[] = [];
  private length = 0;

  constructor(
    private readonly pipeline: Pipeline,
    { method, url: address, headers, body, links, secrets }: HttpRequest,
  ) {
    const [frame, form] = body instanceof Frame ? [body] : [undefined, body];
    const [url, requestHeaders] = [maskUrl(address.href), maskHeaders(headers)];
    const requestBody = form && maskOAuthBody(form);
    const { seq, rows } = pipeline.record({
      from: 'client',
      kind: 'http-request',
      method,
      url,
      headers: requestHeaders,
      body: requestBody,
    });
    this.http = seq;
    this.secrets = secrets ?? secretsIn(address, headers, form);
    this.sent = frame && pipeline.recordFrame('client', frame, { http: seq, ...links });
    this.exchange = {
      method,
      url,
      row: rows[0],
      requestHeaders,
      requestBody,
      hadSession: headers.some(([name]) => name === 'mcp-session-id'),
      rpcMethod: stringAt(frame?.messages[0], 'method'),
    };
  }

  get isStream(): boolean {
    return this.readEvents !== undefined;
  }

  head(status: number, headers: HeaderList): void {
    const { http, exchange, secrets } = this;
    // `maskSecrets` would also hide the name of a cookie that was sent, which `maskHeaders` keeps.
    const masked = maskHeaders(
      headers.map(([name, value]) => [
        name,
        name === 'set-cookie' ? value : maskSecrets(value, secrets),
      ]),
    );
    this.pipeline.record({ from: 'server', kind: 'http-response', http, status, headers: masked });
    exchange.status = status;
    exchange.headers = new Headers(masked);
    if (status > 202 || mediaTypeOf(exchange) !== 'text/event-stream') return;
    this.readEvents = sseReader(
      ({ event, id, text }) => {
        if (event === 'endpoint') exchange.endpoint = maskUrl(text.raw).trim();
        const part = this.recordPart(text, (event ?? 'message') === 'message', { event, id });
        this.onEvent?.(part);
      },
      (ms) => this.onRetry?.(ms),
    );
  }

  /** Throws once a body or an event passes the frame limit. */
  chunk(bytes: Buffer): void {
    if (this.readEvents) this.readEvents(bytes);
    else if ((this.length += bytes.length) <= MAX_FRAME_BYTES) this.chunks.push(bytes);
    else {
      this.chunks = [];
      throw new FrameTooLargeError();
    }
  }

  /** Returns the body, unless it was empty or a stream. */
  end(): ResponsePart | undefined {
    const { exchange, chunks } = this;
    if (chunks.length === 0) return undefined;
    this.chunks = [];
    const whole = wireText(Buffer.concat(chunks));
    const json = afterByteOrderMark(whole);
    if (json) this.recordPart({ raw: BYTE_ORDER_MARK }, false);
    const text = json ?? whole;
    const length = mediaTypeOf(exchange) === 'text/html' ? PAGE_EVIDENCE_LENGTH : EVIDENCE_LENGTH;
    // The evidence is cut after masking, so that the cut cannot leave half of a secret. It is copied,
    // because a slice would keep all of a long text in memory.
    const keep = (raw: string): string => (exchange.body = structuredClone(raw.slice(0, length)));
    if (this.isRefusal) keep(this.mask(text.raw));
    // A refusal to authorize and a lost session are HTTP failures, even if the body is JSON-RPC.
    const mayAnswer = this.sent && !needsAuthorization(exchange) && !hasLostSession(exchange);
    const part = this.recordPart(text, mayAnswer === true);
    if (!this.isRefusal) keep(part.recorded ? text.raw : this.mask(text.raw));
    return part;
  }

  fail(error: unknown): void {
    this.exchange.error = error;
    const message = describeNetworkError(error);
    this.pipeline.record({ from: 'inspector', kind: 'http-error', http: this.http, message });
  }

  private get isRefusal(): boolean {
    return (this.exchange.status ?? 0) >= 300;
  }

  private recordPart(text: WireText, mayBeFrame: boolean, sse?: ResponsePart['sse']): ResponsePart {
    const { pipeline, http } = this;
    // A refusal may quote the credential that it refuses. Any other frame is recorded as it came.
    const frame = new Frame(
      this.isRefusal ? withRaw(text, maskSecrets(text.raw, this.secrets)) : text,
    );
    if (mayBeFrame && frame.messages.length > 0)
      return {
        raw: frame.text.raw,
        sse,
        recorded: pipeline.recordFrame('server', frame, { http, sse }),
      };
    const masked = withRaw(text, this.mask(text.raw));
    pipeline.record({ from: 'server', kind: 'http-body', http, sse, ...masked });
    return { raw: (this.isRefusal ? masked : text).raw, sse };
  }

  /** Masks the credentials that a body which is not a frame quotes or grants. */
  private mask(text: string): string {
    const { sent, exchange, secrets } = this;
    // At the MCP endpoint, a "code" is a gateway's error code. Elsewhere it may be OAuth's.
    const isMcp = sent ?? sentHeader(exchange, 'accept')?.includes('text/event-stream');
    return maskSecrets(maskUrlsIn(isMcp ? maskTokens(text) : maskOAuthBody(text)), secrets);
  }
}
