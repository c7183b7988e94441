import type { IncomingMessage, ServerResponse } from 'node:http';
import { maskUrl } from '@/lib/masking/redact';
import type { HeaderList } from '@/lib/protocol/transport';
import { isLoopbackHost } from '@/lib/target/loopback';
import type { ServerSpec } from '@/lib/target/spec';
import { Dispatchers, type OutgoingRequest } from '@/proxy/http/dispatchers';
import { describeNetworkError, headerListOf } from '@/proxy/http/exchange';
import { replyText } from '@/proxy/http/loopback-service';
import { userHeaders } from '@/proxy/http/user-headers';
import { wireText } from '@/proxy/io/wire-text';
import { Frame } from '@/proxy/pipeline/frame';
import { Pipeline, type Step } from '@/proxy/pipeline/pipeline';
import { Clients } from './clients';
import { endpointRewriter } from './endpoint-rewriter';
import type { TapLog } from './tap-log';
import { TappedExchange } from './tapped-exchange';

/** Hop-by-hop headers, and Accept-Encoding, so that bodies come as text that can be recorded. */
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
  private readonly openRuns = new Set<Pipeline>();
  /** Over HTTP+SSE, the exchange whose stream carries a run's answers. */
  private readonly sseStreams = new WeakMap<Pipeline, TappedExchange>();
  private readonly clients = new Clients(() => this.beginRun());

  constructor(
    address: string,
    spec: ServerSpec,
    private readonly log: TapLog,
    private readonly steps: readonly Step[] = [],
  ) {
    this.url = new URL(address);
    this.ownHeaders = [...new Headers(userHeaders(this.url, spec))];
    this.dispatchers = new Dispatchers(this.url.origin, spec);
  }

  async handle(request: IncomingMessage, bytes: Buffer, response: ServerResponse): Promise<void> {
    const forwarded = this.forwardedFor(request);
    const frame = new Frame(wireText(bytes));
    const run = this.clients.runOf(request, frame.messages[0]);
    // A server that is its own authorization server gets OAuth's forms through the tap too.
    const body = frame.messages.length > 0 ? frame : frame.text.raw || undefined;
    const exchange = new TappedExchange(run, { ...forwarded, body }, response, () => {
      this.log.warnOfOverlong();
    });
    const { recorder, signal } = exchange;
    const delivered = recorder.sent && (await run.afterSteps(recorder.sent));
    const replacement = delivered?.from === 'inspector' ? delivered.frame.text.raw : undefined;
    if (delivered?.to === 'client') {
      exchange.answer(delivered.frame.text.raw, this.sseStreams.get(run));
      return;
    }
    try {
      const outgoing = { ...forwarded, body: replacement ?? (body && bytes), signal };
      await this.forward(outgoing, exchange, run, `http://${request.headers.host ?? ''}`);
    } catch (error) {
      exchange.fail(error);
      const reason = `The tap cannot reach ${maskUrl(this.url.href)}: ${describeNetworkError(error)}`;
      if (response.headersSent) response.destroy();
      else replyText(response, 502, reason);
    }
    // Over HTTP+SSE, the stream that names the endpoint is the session.
    const { method, status = Infinity, endpoint } = recorder.exchange;
    if (endpoint !== undefined || (method === 'DELETE' && status < 300)) this.endRun(run);
  }

  async close(): Promise<void> {
    await this.dispatchers.destroy();
    for (const run of this.openRuns) this.endRun(run);
  }

  private async forward(
    request: OutgoingRequest,
    exchange: TappedExchange,
    run: Pipeline,
    tapOrigin: string,
  ): Promise<void> {
    const { statusCode, headers, body } = await this.dispatchers.request(request);
    const session = headers['mcp-session-id'];
    if (typeof session === 'string') this.clients.bindSession(session, run);
    const received = headerListOf(headers);
    exchange.recorder.head(statusCode, received);

    const throughTap = (address: string): string => this.throughTap(address, tapOrigin);
    const mayNameEndpoint = request.method === 'GET' && exchange.recorder.isStream;
    const passed = received
      .filter(([name]) => !NOT_PASSED.has(name) && !(mayNameEndpoint && name === 'content-length'))
      .map(([name, value]): HeaderList[number] => [
        name,
        name === 'location' ? throughTap(value) : value,
      ]);
    const rewrite = mayNameEndpoint ? endpointRewriter(throughTap) : (chunk: Buffer) => chunk;
    await exchange.relay(body, passed, rewrite, (address) => {
      this.sseStreams.set(run, exchange);
      const endpoint = URL.parse(address, request.url);
      if (endpoint) this.clients.bindEndpoint(endpoint.pathname + endpoint.search, run);
    });
  }

  /** A path on the tap leads to the same path on the server. The tap's root leads to the server's own address. */
  private forwardedFor(request: IncomingMessage): Omit<OutgoingRequest, 'body' | 'signal'> {
    const { method = 'GET', url: asked = '/', headersDistinct } = request;
    const given = new URL(this.url.origin + asked);
    const isMain = given.pathname === '/' || given.pathname === this.url.pathname;
    const url = isMain ? new URL(this.url) : given;
    if (isMain) for (const [name, value] of given.searchParams) url.searchParams.set(name, value);
    const replaced = new Set(this.ownHeaders.map(([name]) => name));
    const passed = headerListOf(headersDistinct)
      .filter(([name]) => !NOT_PASSED.has(name) && name !== 'content-length' && !replaced.has(name))
      .map(([name, value]): HeaderList[number] => [name, name === 'origin' ? url.origin : value]);
    return { method, url, headers: [...passed, ...this.ownHeaders] };
  }

  /** Turns an address on the server into the same address on the tap. Other addresses are kept. */
  private throughTap(address: string, tapOrigin: string): string {
    const url = URL.parse(address);
    const isSameHost =
      url?.hostname === this.url.hostname ||
      [url, this.url].every((one) => isLoopbackHost(one?.hostname ?? ''));
    return url && isSameHost && url.port === this.url.port
      ? tapOrigin + url.pathname + url.search
      : address;
  }

  private beginRun(): Pipeline {
    const run = new Pipeline(this.log, this.steps);
    const url = maskUrl(this.url.href);
    this.openRuns.add(run);
    run.lifecycle({ phase: 'start', target: url, url, tap: true });
    return run;
  }

  private endRun(run: Pipeline): void {
    if (this.openRuns.delete(run)) run.lifecycle({ phase: 'end' });
  }
}
