import { stringAt } from '@/lib/json/value';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import { maskHeaders, maskOAuthBody, maskSecrets, maskUrl, secretsIn } from '@/lib/masking/redact';
import { kindOf, messagesIn } from '@/lib/protocol/message';
import type { HeaderList } from '@/lib/protocol/transport';
import { afterByteOrderMark, BYTE_ORDER_MARK } from '@/lib/trace/byte-order-mark';
import type { AbandonReason, HttpCarrier, WireText } from '@/lib/trace/events';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { describeNetworkError, type HttpExchange } from '@/proxy/http/exchange';
import { sseReader } from '@/proxy/io/sse-reader';
import { wireText } from '@/proxy/io/wire-text';
import type { TapLog } from './tap-log';

const EVIDENCE_LENGTH = 2000;

export interface Forwarded {
  method: string;
  url: URL;
  headers: HeaderList;
  body: Buffer;
}

/** Writes one HTTP exchange of a tap into the trace, with its credentials masked. */
export class RecordedExchange {
  /** Where an HTTP+SSE stream has told its client to post. */
  onEndpoint: ((address: string) => void) | undefined;
  private readonly http: number;
  private readonly secrets: string[];
  /** The `seq` of the JSON-RPC request that it carried, until that is answered. */
  private unanswered: number | undefined;
  private readonly facts: HttpExchange;
  private chunks: Buffer[] = [];
  private length = 0;
  private take: ((chunk: Buffer) => void) | undefined;

  constructor(
    private readonly log: TapLog,
    private readonly run: number,
    { method, url, headers, body }: Forwarded,
  ) {
    const text = wireText(body);
    const messages = messagesIn(text.raw);
    // A server that is its own authorization server gets OAuth's forms through the tap too.
    const isFrame = messages.length > 0;
    this.facts = {
      method,
      url: maskUrl(url.href),
      row: undefined,
      hadSession: headers.some(([name]) => name === 'mcp-session-id'),
    };
    this.secrets = secretsIn(url, headers, isFrame ? undefined : text.raw);
    this.http = log.record(run, {
      from: 'client',
      kind: 'http-request',
      method,
      url: this.facts.url,
      headers: maskHeaders(headers),
      body: isFrame || body.length === 0 ? undefined : maskOAuthBody(text.raw),
    });
    const seq = isFrame
      ? log.record(run, { from: 'client', kind: 'frame', http: this.http, ...text })
      : undefined;
    if (messages.some((message) => kindOf(message) === 'request')) this.unanswered = seq;
  }

  head(status: number, headers: HeaderList, isEventStream: boolean): void {
    const masked = maskHeaders(
      headers.map(([name, value]) => [name, maskSecrets(value, this.secrets)]),
    );
    this.log.record(this.run, {
      from: 'server',
      kind: 'http-response',
      http: this.http,
      status,
      headers: masked,
    });
    Object.assign(this.facts, { status, headers: new Headers(masked) });
    this.take = isEventStream
      ? sseReader(({ event, id, text }) => {
          if (event === 'endpoint') this.onEndpoint?.(text.raw.trim());
          this.received(text, { http: this.http, sse: { event, id } });
        })
      : (chunk) => {
          if ((this.length += chunk.length) > MAX_FRAME_BYTES) throw new RangeError();
          this.chunks.push(chunk);
        };
  }

  chunk(bytes: Buffer): void {
    try {
      this.take?.(bytes);
    } catch {
      [this.take, this.chunks] = [undefined, []];
      this.log.warnOfOverlong();
    }
  }

  end(): void {
    const body = wireText(Buffer.concat(this.chunks));
    const json = afterByteOrderMark(body);
    if (json) this.received({ raw: BYTE_ORDER_MARK }, { http: this.http });
    if (body.raw !== '') this.received(json ?? body, { http: this.http });
    if ((this.facts.status ?? 0) >= 400) this.abandon('failed');
  }

  /** To close the stream is how a modern client cancels. */
  leftByClient(): void {
    this.abandon('cancelled');
  }

  failed(error: unknown): void {
    this.facts.error = error;
    this.log.record(this.run, {
      from: 'inspector',
      kind: 'http-error',
      http: this.http,
      message: describeNetworkError(error),
    });
    this.abandon('failed');
  }

  private received(text: WireText, carrier: HttpCarrier): void {
    const messages = (carrier.sse?.event ?? 'message') === 'message' ? messagesIn(text.raw) : [];
    const isFrame = messages.length > 0;
    const raw =
      isFrame && (this.facts.status ?? 0) < 300
        ? text.raw
        : maskSecrets(isFrame ? text.raw : maskUrl(maskOAuthBody(text.raw)), this.secrets);
    this.facts.body = raw.slice(0, EVIDENCE_LENGTH);
    const recorded = raw === text.raw ? text : { raw };
    this.log.record(this.run, {
      from: 'server',
      kind: isFrame ? 'frame' : 'http-body',
      ...carrier,
      ...recorded,
    });
    if (messages.some((message) => stringAt(message, 'method') === undefined))
      this.unanswered = undefined;
  }

  private abandon(reason: AbandonReason): void {
    if (this.unanswered === undefined) return;
    this.log.lifecycle(this.run, {
      phase: 'abandoned',
      request: this.unanswered,
      reason,
      diagnosis: reason === 'failed' ? diagnoseHttp(this.facts) : undefined,
    });
    this.unanswered = undefined;
  }
}
