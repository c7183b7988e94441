import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { maskUrl } from '@/lib/masking/redact';
import { messagesIn } from '@/lib/protocol/message';
import type { HeaderList } from '@/lib/protocol/transport';
import { isLoopbackHost } from '@/lib/target/loopback';
import type { ServerSpec } from '@/lib/target/spec';
import { Dispatchers } from '@/proxy/http/dispatchers';
import { describeNetworkError, headerListOf } from '@/proxy/http/exchange';
import { replyText } from '@/proxy/http/loopback-service';
import { ownHeaders } from '@/proxy/http/own-headers';
import { Clients } from './clients';
import { endpointRewriter } from './endpoint-rewriter';
import { RecordedExchange, type Forwarded } from './recorded-exchange';
import type { TapLog } from './tap-log';

/** They concern one hop. Without Accept-Encoding, bodies come as the text that is to be recorded. */
const NOT_PASSED = new Set(
  'host connection keep-alive proxy-connection proxy-authorization te trailer transfer-encoding upgrade expect accept-encoding'.split(
    ' ',
  ),
);

/** A reverse proxy to one server's origin, which records what passes. */
export class HttpTap {
  private readonly url: URL;
  private readonly ownHeaders: HeaderList;
  private readonly dispatchers: Dispatchers;
  private readonly openRuns = new Set<number>();
  private readonly clients = new Clients(() => this.beginRun());

  constructor(
    address: string,
    spec: ServerSpec,
    private readonly log: TapLog,
  ) {
    this.url = new URL(address);
    this.ownHeaders = [...new Headers(ownHeaders(this.url, spec))];
    this.dispatchers = new Dispatchers(this.url.origin, spec);
  }

  async handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
    const forwarded = this.forwardedFor(request, body);
    const run = this.clients.runOf(
      request,
      request.headers['mcp-session-id'] ? undefined : messagesIn(body.toString())[0],
    );
    const exchange = new RecordedExchange(this.log, run, forwarded);
    const tapOrigin = `http://${request.headers.host ?? ''}`;
    const left = new AbortController();
    response.on('close', () => {
      if (!response.writableEnded) left.abort();
    });
    let isWholeSession = false;
    exchange.onEndpoint = (address) => {
      const endpoint = URL.parse(address, forwarded.url);
      if (endpoint) this.clients.bindEndpoint(endpoint.pathname + endpoint.search, run);
      isWholeSession = true;
    };

    try {
      const status = await this.forward(forwarded, {
        run,
        exchange,
        response,
        tapOrigin,
        signal: left.signal,
      });
      if (forwarded.method === 'DELETE' && status < 300) isWholeSession = true;
    } catch (error) {
      if (left.signal.aborted) exchange.leftByClient();
      else exchange.failed(error);
      if (response.headersSent) response.destroy();
      else
        replyText(
          response,
          502,
          `The tap cannot reach ${maskUrl(this.url.href)}: ${describeNetworkError(error)}`,
        );
    }
    if (isWholeSession) this.endRun(run);
  }

  async close(): Promise<void> {
    await this.dispatchers.destroy();
    for (const run of this.openRuns) this.endRun(run);
  }

  private async forward(
    { method, url, headers, body }: Forwarded,
    {
      run,
      exchange,
      response,
      tapOrigin,
      signal,
    }: {
      run: number;
      exchange: RecordedExchange;
      response: ServerResponse;
      tapOrigin: string;
      signal: AbortSignal;
    },
  ): Promise<number> {
    const answer = await this.dispatchers.for(url).request({
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      headers: headers.flat(),
      body: body.length > 0 ? body : undefined,
      signal,
    });
    const received = headerListOf(answer.headers);
    const { 'content-type': type, 'mcp-session-id': session } = answer.headers;
    const isEventStream = /^text\/event-stream/i.test(String(type));
    if (typeof session === 'string') this.clients.bindSession(session, run);

    const throughTap = (address: string): string => this.throughTap(address, tapOrigin);
    const rewrite = isEventStream && method === 'GET' ? endpointRewriter(throughTap) : undefined;
    const passed = received
      .filter(([name]) => !NOT_PASSED.has(name) && !(rewrite && name === 'content-length'))
      .flatMap(([name, value]) => [name, name === 'location' ? throughTap(value) : value]);
    response.writeHead(answer.statusCode, passed);
    if (isEventStream) response.flushHeaders();
    exchange.head(answer.statusCode, received, isEventStream);

    for await (const chunk of answer.body as AsyncIterable<Buffer>) {
      const hasRoom = response.write(rewrite?.(chunk) ?? chunk);
      exchange.chunk(chunk);
      if (!hasRoom) await once(response, 'drain', { signal });
    }
    response.end();
    exchange.end();
    return answer.statusCode;
  }

  /** Each path leads to the same on the server. The tap's root leads to the server's own address. */
  private forwardedFor(
    { method = 'GET', url: asked = '/', headersDistinct }: IncomingMessage,
    body: Buffer,
  ): Forwarded {
    const given = new URL(this.url.origin + asked);
    const isMain = given.pathname === '/' || given.pathname === this.url.pathname;
    const url = isMain ? new URL(this.url) : given;
    if (isMain) for (const [name, value] of given.searchParams) url.searchParams.set(name, value);
    const replaced = new Set(this.ownHeaders.map(([name]) => name));
    const passed = headerListOf(headersDistinct)
      .filter(([name]) => !NOT_PASSED.has(name) && name !== 'content-length' && !replaced.has(name))
      .map(([name, value]): HeaderList[number] => [name, name === 'origin' ? url.origin : value]);
    return { method, url, headers: [...passed, ...this.ownHeaders], body };
  }

  /** An address on the server, as one on the tap. Any other stays as it is. */
  private throughTap(address: string, tapOrigin: string): string {
    const url = URL.parse(address);
    const isSameHost =
      url?.hostname === this.url.hostname ||
      [url, this.url].every((one) => isLoopbackHost(one?.hostname ?? ''));
    return url && isSameHost && url.port === this.url.port
      ? tapOrigin + url.pathname + url.search
      : address;
  }

  private beginRun(): number {
    const run = this.log.beginRun();
    const url = maskUrl(this.url.href);
    this.openRuns.add(run);
    this.log.lifecycle(run, { phase: 'start', target: url, url, tap: true });
    return run;
  }

  private endRun(run: number): void {
    if (this.openRuns.delete(run)) this.log.lifecycle(run, { phase: 'end' });
  }
}
