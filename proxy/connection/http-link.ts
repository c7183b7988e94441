import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { httpReach } from '@/lib/copy/reach';
import type { Reach } from '@/lib/copy/snippet';
import { DiagnosedError } from '@/lib/diagnosis';
import { hasOwnCredential } from '@/lib/target/target';
import { MASK } from '@/lib/trace/redact';
import { findEndpoint } from '@/proxy/diagnosis/find-endpoint';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { authorizedFetch } from '@/proxy/oauth/authorized-fetch';
import {
  isEventStream,
  needsAuthorization,
  type HttpExchange,
} from '@/proxy/transports/http-exchange';
import { FrameTooLargeError } from '@/proxy/transports/line-splitter';
import { RecordingFetch, type Fetch } from '@/proxy/transports/recording-fetch';
import { ownHeaders } from '@/proxy/transports/own-headers';
import { greet, greetLegacyFirst, HandshakeError, type Dial, type Greeted } from './handshake';
import type { RunContext } from './run-context';

const FAREWELL_MS = 1000;

/** A server that we dial, over whichever HTTP transport it speaks. */
export class HttpLink {
  private readonly url: URL;
  private readonly http: RecordingFetch;
  private readonly fetch: Fetch;
  private readonly headers: Record<string, string>;
  private transport: Transport | undefined;
  private dialled: URL | undefined;
  private exchanges: HttpExchange[] = [];

  constructor(
    address: string,
    private readonly context: RunContext,
  ) {
    this.url = new URL(address);
    const { spec, recorder, side } = context;
    const headers = (this.headers = ownHeaders(this.url, spec));
    this.http = new RecordingFetch(recorder, this.url.origin, { ...spec, headers });
    // The user's own credential is the whole story: its refusal is shown, and no sign-in is offered.
    this.fetch = hasOwnCredential({ headers })
      ? this.http.fetch
      : authorizedFetch(this.http.fetch, side.authorizer, recorder);
  }

  get reach(): Reach {
    const { spec, side } = this.context;
    const usesToken = this.fetch !== this.http.fetch && side.authorizer.state.token;
    return httpReach(
      {
        transport: this.transport instanceof SSEClientTransport ? 'sse' : 'http',
        url: (this.dialled ?? this.url).href,
        headers: { ...this.headers, ...(usesToken && { Authorization: MASK }) },
      },
      { ...spec, caFile: spec.caFile && resolve(spec.caFile) },
    );
  }

  /** With `seekEndpoint`, the address is only the server's origin, and any path that answers will do. */
  async greet({ seekEndpoint }: { seekEndpoint: boolean }): Promise<Greeted> {
    const remember = (exchange: HttpExchange): number => this.exchanges.push(exchange);
    this.http.on('exchange', remember);
    try {
      const greeted = await this.greetOrExplain(this.url).catch((error: unknown) => {
        const found =
          seekEndpoint && error instanceof DiagnosedError && error.diagnosis.suggestedUrl;
        if (!found || new URL(found).origin !== this.url.origin) throw error;
        return this.greetOrExplain(new URL(found));
      });
      this.watchForLoss();
      return greeted;
    } finally {
      this.http.off('exchange', remember);
    }
  }

  /** Tells a server that keeps sessions that ours is over. */
  async sayFarewell(): Promise<void> {
    if (!(this.transport instanceof StreamableHTTPClientTransport)) return;
    const farewell = this.transport.terminateSession().catch(() => undefined);
    await Promise.race([farewell, delay(FAREWELL_MS, undefined, { ref: false })]);
  }

  close(): Promise<void> {
    return this.http.close();
  }

  private async greetOrExplain(url: URL): Promise<Greeted> {
    this.exchanges = [];
    try {
      return await this.greetOnEitherTransport(url);
    } catch (error) {
      if (!(error instanceof HandshakeError) || error.answered) throw error;
      throw await this.explain(url, error);
    }
  }

  private async greetOnEitherTransport(url: URL): Promise<Greeted> {
    const { transport, protocol = 'auto' } = this.context.spec;
    if (transport === 'sse') return greetLegacyFirst(this.dial('sse', url), protocol);
    try {
      return await greet(this.dial('http', url), protocol).catch((error: unknown) => {
        // Some older servers throw on a method that they do not know.
        const probeBrokeIt =
          protocol === 'auto' &&
          this.exchanges.length === 1 &&
          (this.exchanges[0]?.status ?? 0) >= 500;
        if (!probeBrokeIt) throw error;
        return greet(this.dial('http', url), 'legacy');
      });
    } catch (error) {
      const last = this.exchanges.at(-1);
      const answered = error instanceof HandshakeError && error.answered;
      if (transport === 'http' || answered || !last || !mayBeWrongPlace(last)) throw error;
      return greetLegacyFirst(this.dial('sse', url), protocol);
    }
  }

  private async explain(url: URL, failure: HandshakeError): Promise<DiagnosedError> {
    const tried = [...this.exchanges];
    const last = tried.at(-1);
    if (!last) return failure;
    // The closing GET was only a guess at HTTP+SSE, and says less than the POST, unless it went further.
    const guessFailed = last.method === 'GET' && !needsAuthorization(last) && !isEventStream(last);
    const telling =
      (guessFailed ? tried.findLast(({ method }) => method === 'POST') : undefined) ?? last;
    if (isEventStream(telling) && telling.method === 'GET') {
      const fix = 'It must open with an "endpoint" event that names an address on the same origin.';
      return new DiagnosedError({
        ...failure.diagnosis,
        cause: 'The event stream gave no usable address for messages.',
        fix,
      });
    }

    const diagnosis = diagnoseHttp(telling, tried);
    if (diagnosis.suggestedUrl || !mayBeWrongPlace(telling)) return new DiagnosedError(diagnosis);
    const found = await findEndpoint(url, this.http, this.context);
    if (!found) return new DiagnosedError(diagnosis);
    return new DiagnosedError({
      ...diagnosis,
      fix: `An MCP endpoint answers at ${found.pathname}. Connect there.`,
      suggestedUrl: found.href,
    });
  }

  private dial(kind: 'http' | 'sse', url: URL): Dial {
    const Kind = kind === 'http' ? StreamableHTTPClientTransport : SSEClientTransport;
    this.dialled = url;
    const createTransport = (): Transport =>
      (this.transport = new Kind(url, { fetch: this.fetch }));
    return { ...this.context, kind, createTransport };
  }

  private watchForLoss(): void {
    this.http.on('streamEnd', (exchange) => {
      // Over HTTP+SSE the stream is the session. The SDK would open another, with no handshake.
      const wasSession = this.transport instanceof SSEClientTransport && exchange.method === 'GET';
      if (wasSession || exchange.error instanceof FrameTooLargeError)
        this.context.fail(diagnoseHttp(exchange));
    });
    this.http.on('sessionLost', (exchange) => {
      this.context.fail(diagnoseHttp(exchange), { isWorthReopening: true });
    });
    this.http.on('unreachable', (exchange) => {
      this.context.fail(diagnoseHttp(exchange));
    });
  }
}

/** Whether another transport or path could do better. */
function mayBeWrongPlace(exchange: HttpExchange): boolean {
  const { status, error } = exchange;
  if (error !== undefined || status === undefined) return false;
  return status < 500 && status !== 421 && !needsAuthorization(exchange);
}
