import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { httpReach } from '@/lib/copy/reach';
import type { Reach } from '@/lib/copy/snippet';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { MASK } from '@/lib/masking/redact';
import { hasOwnCredential } from '@/lib/target/target';
import {
  asFallback,
  greet,
  greetLegacyFirst,
  HandshakeError,
  type Dial,
  type Greeted,
} from '@/proxy/client/handshake';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { isWrongGuess, mayBeWrongPlace, tellingFailure } from '@/proxy/diagnosis/http/attempts';
import { diagnoseStall } from '@/proxy/diagnosis/http/stall';
import { exchangeOf, hasLostSession, isAccepted, type HttpExchange } from '@/proxy/http/exchange';
import { ownHeaders } from '@/proxy/http/own-headers';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { authorizedFetch } from '@/proxy/oauth/authorized-fetch';
import { RecordingFetch, type Fetch } from '@/proxy/pipeline/recording-fetch';
import { findEndpoint } from './find-endpoint';
import { Prober } from './prober';
import type { RunContext } from './run-context';

const FAREWELL_MS = 1000;
/** Enough for each attempt at a handshake, with its redirects. */
const OPENING_EXCHANGES = 32;

/** A server that we dial, over whichever HTTP transport it speaks. */
export class HttpLink {
  private readonly url: URL;
  private readonly http: RecordingFetch;
  private readonly authorized: Fetch;
  private readonly prober: Prober;
  private readonly headers: Record<string, string>;
  private transport: Transport | undefined;
  private dialled: URL | undefined;
  private opening: HttpExchange[] = [];
  private isConnected = false;

  constructor(
    address: string,
    private readonly context: RunContext,
  ) {
    this.url = new URL(address);
    const { spec, recorder, side } = context;
    const headers = (this.headers = ownHeaders(this.url, spec));
    this.http = new RecordingFetch(recorder, this.url.origin, { ...spec, headers });
    // The user's own credential is the whole story: its refusal is shown, and no sign-in is offered.
    this.authorized = hasOwnCredential({ headers })
      ? this.http.fetch
      : authorizedFetch(this.http.fetch, side.authorizer, recorder);
    this.prober = new Prober(this.authorized, recorder);
    this.http.on('exchange', (exchange) => {
      exchange.opening = this.opening;
      // A ping is a probe or the user's, and no step of the opening.
      if (exchange.rpcMethod !== 'ping' && this.opening.length < OPENING_EXCHANGES)
        this.opening.push(exchange);
    });
  }

  get reach(): Reach {
    const { spec, side } = this.context;
    const usesToken = this.authorized !== this.http.fetch && side.authorizer.state.token;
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
    const greeted = await this.greetOrExplain(this.url).catch((error: unknown) => {
      const found = seekEndpoint && error instanceof DiagnosedError && error.diagnosis.suggestedUrl;
      if (!found || new URL(found).origin !== this.url.origin) throw error;
      return this.greetOrExplain(new URL(found));
    });
    this.isConnected = true;
    this.watchForLoss();
    return greeted;
  }

  /** Why the handshake is not getting on, if the exchanges so far show more than a slow server. */
  describeStall(timedOutAfter?: number): Diagnosis | undefined {
    return diagnoseStall(this.opening, timedOutAfter);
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

  /** The transports' `fetch`. It holds a refusal back until the prober has looked into it. */
  private readonly fetch: Fetch = async (address, init) => {
    const response = await this.authorized(address, init);
    const exchange = exchangeOf.get(response);
    if (!exchange || isAccepted(exchange)) return response;
    await this.prober.lookInto(exchange, new URL(address), init?.headers);
    if (this.isConnected && hasLostSession(exchange)) {
      // If another instance knows the session, a new session would be lost in the same way.
      const isWorthReopening = !exchange.probes?.some(isAccepted);
      this.context.fail(diagnoseHttp(exchange), { isWorthReopening });
    }
    return response;
  };

  private async greetOrExplain(url: URL): Promise<Greeted> {
    this.opening = [];
    try {
      return await this.greetOnEitherTransport(url);
    } catch (error) {
      const telling = error instanceof HandshakeError && tellingFailure(this.opening);
      if (!telling) throw error;
      this.context.recorder.firstFailure = undefined;
      throw new DiagnosedError(await this.explain(url, telling));
    }
  }

  private async greetOnEitherTransport(url: URL): Promise<Greeted> {
    const { transport, protocol = 'auto' } = this.context.spec;
    if (transport === 'sse') return greetLegacyFirst(this.dial('sse', url), protocol);
    try {
      return await greet(this.dial('http', url), protocol).catch((error: unknown) => {
        // Some older servers throw on a method that they do not know.
        const last = this.opening.at(-1);
        const probeBrokeIt = last?.rpcMethod === 'server/discover' && (last.status ?? 0) >= 500;
        if (protocol !== 'auto' || !probeBrokeIt) throw error;
        return greet(this.dial('http', url), 'legacy');
      });
    } catch (error) {
      const last = this.opening.at(-1);
      if (transport === 'http' || !(error instanceof HandshakeError) || error.answered) throw error;
      if (!last || !mayBeWrongPlace(last)) throw error;
      const overSse = greetLegacyFirst(this.dial('sse', url), protocol);
      return isWrongGuess(last) ? overSse : asFallback(overSse, error);
    }
  }

  private async explain(url: URL, telling: HttpExchange): Promise<Diagnosis> {
    const diagnosis = diagnoseHttp(telling, this.opening);
    const isRightPlace = this.opening.some(({ answer, endpoint }) => answer ?? endpoint);
    if (isRightPlace || diagnosis.suggestedUrl || !mayBeWrongPlace(telling)) return diagnosis;
    const found = await findEndpoint(url, this.http, this.context);
    if (!found) return diagnosis;
    return {
      ...diagnosis,
      fix: `An MCP endpoint answers at ${found.pathname}. Connect there.`,
      suggestedUrl: found.href,
    };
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
    this.http.on('unreachable', (exchange) => {
      this.context.fail(diagnoseHttp(exchange));
    });
  }
}
