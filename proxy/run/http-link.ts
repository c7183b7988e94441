import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { httpConfig } from '@/lib/copy/transport-config';
import type { TransportConfig } from '@/lib/copy/snippet';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { MASK } from '@/lib/masking/redact';
import { hasOwnCredential } from '@/lib/target/target';
import {
  asFallback,
  handshake,
  HandshakeError,
  handshakeLegacyFirst,
  type OpenChannel,
} from '@/proxy/client/handshake';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { isWrongGuess, mayBeWrongEndpoint, decisiveFailure } from '@/proxy/diagnosis/http/attempts';
import { diagnoseStall } from '@/proxy/diagnosis/http/stall';
import { exchangeOf, hasLostSession, isAccepted, type HttpExchange } from '@/proxy/http/exchange';
import { userHeaders } from '@/proxy/http/user-headers';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { authorizedFetch } from '@/proxy/oauth/authorized-fetch';
import { HttpChannel } from '@/proxy/transports/http-channel';
import { RecordingFetch, type Fetch } from '@/proxy/transports/recording-fetch';
import { findEndpoint } from './find-endpoint';
import { Prober } from './prober';
import type { RunContext } from './run-context';

const END_SESSION_MS = 1000;
/** Enough for each attempt at a handshake, with its redirects. */
const OPENING_EXCHANGES = 32;

/** A server that we dial, over whichever HTTP transport it speaks. */
export class HttpLink {
  private readonly url: URL;
  private readonly http: RecordingFetch;
  private readonly authorized: Fetch;
  private readonly prober: Prober;
  private readonly headers: Record<string, string>;
  private channel: HttpChannel | undefined;
  private opening: HttpExchange[] = [];
  private isConnected = false;

  constructor(
    address: string,
    private readonly context: RunContext,
  ) {
    this.url = new URL(address);
    const { spec, requests, authorizer } = context;
    const headers = (this.headers = userHeaders(this.url, spec));
    this.http = new RecordingFetch(
      requests.pipeline,
      this.url.origin,
      { ...spec, headers },
      requests.receive,
    );
    // If the user gave a credential and it is refused, the refusal is shown and no sign-in is offered.
    this.authorized = hasOwnCredential({ headers })
      ? this.http.fetch
      : authorizedFetch(this.http.fetch, authorizer);
    this.prober = new Prober(this.authorized, requests);
    this.http.on('exchange', (exchange) => {
      exchange.opening = this.opening;
      // A ping is a probe or the user's, and not part of the handshake.
      if (exchange.rpcMethod !== 'ping' && this.opening.length < OPENING_EXCHANGES)
        this.opening.push(exchange);
    });
  }

  get transportConfig(): TransportConfig {
    const { spec, authorizer } = this.context;
    const usesToken = this.authorized !== this.http.fetch && authorizer.state.token;
    return httpConfig(
      {
        transport: this.channel?.kind ?? 'http',
        url: (this.channel?.url ?? this.url).href,
        headers: { ...this.headers, ...(usesToken && { Authorization: MASK }) },
      },
      { ...spec, caFile: spec.caFile && resolve(spec.caFile) },
    );
  }

  /** With `seekEndpoint`, the address is only the server's origin, and any path that answers will do. */
  async open({ seekEndpoint }: { seekEndpoint: boolean }): Promise<OpenChannel> {
    const opened = await this.openOrExplain(this.url).catch((error: unknown) => {
      const found = seekEndpoint && error instanceof DiagnosedError && error.diagnosis.suggestedUrl;
      if (!found || new URL(found).origin !== this.url.origin) throw error;
      return this.openOrExplain(new URL(found));
    });
    this.isConnected = true;
    this.watchForLoss();
    return opened;
  }

  /** Why the handshake is not getting on, if the exchanges so far show more than a slow server. */
  describeStall(timedOutAfter?: number): Diagnosis | undefined {
    return diagnoseStall(this.opening, timedOutAfter);
  }

  async endSession(): Promise<void> {
    const ending = this.channel?.endSession().catch(() => undefined);
    await Promise.race([ending, delay(END_SESSION_MS, undefined, { ref: false })]);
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

  private async openOrExplain(url: URL): Promise<OpenChannel> {
    this.opening = [];
    try {
      return await this.openEitherTransport(url);
    } catch (error) {
      const failure = error instanceof HandshakeError && decisiveFailure(this.opening);
      if (!failure) throw error;
      this.context.opening.firstFailure = undefined;
      throw new DiagnosedError(await this.explain(url, failure));
    }
  }

  private async openEitherTransport(url: URL): Promise<OpenChannel> {
    const { context } = this;
    const { transport, protocol = 'auto' } = context.spec;
    const overSse = (): Promise<OpenChannel> =>
      handshakeLegacyFirst(() => this.openChannel('sse', url), context, protocol);
    if (transport === 'sse') return overSse();
    try {
      return await handshake(this.openChannel('http', url), context, protocol).catch(
        (error: unknown) => {
          // Some older servers throw on a method that they do not know.
          const last = this.opening.at(-1);
          const probeBrokeIt = last?.rpcMethod === 'server/discover' && (last.status ?? 0) >= 500;
          if (protocol !== 'auto' || !probeBrokeIt) throw error;
          return handshake(this.openChannel('http', url), context, 'legacy');
        },
      );
    } catch (error) {
      const last = this.opening.at(-1);
      if (transport === 'http' || !(error instanceof HandshakeError) || error.answered) throw error;
      if (!last || !mayBeWrongEndpoint(last)) throw error;
      return isWrongGuess(last) ? overSse() : asFallback(overSse(), error);
    }
  }

  private async explain(url: URL, failure: HttpExchange): Promise<Diagnosis> {
    const diagnosis = diagnoseHttp(failure, this.opening);
    const isRightPlace = this.opening.some(({ answer, endpoint }) => answer ?? endpoint);
    if (isRightPlace || diagnosis.suggestedUrl || !mayBeWrongEndpoint(failure)) return diagnosis;
    const found = await findEndpoint(url, this.http, this.context);
    if (!found) return diagnosis;
    return {
      ...diagnosis,
      fix: msg`An MCP endpoint answers at ${found.pathname}. Connect there.`,
      suggestedUrl: found.href,
    };
  }

  private openChannel(kind: HttpChannel['kind'], url: URL): HttpChannel {
    return (this.channel = new HttpChannel(kind, url, this.fetch));
  }

  private watchForLoss(): void {
    this.http.on('streamEnd', (exchange) => {
      // Over HTTP+SSE the stream is the session. The SDK would open another, with no handshake.
      const wasSession = this.channel?.kind === 'sse' && exchange.method === 'GET';
      if (wasSession || exchange.error instanceof FrameTooLargeError)
        this.context.fail(diagnoseHttp(exchange));
    });
    this.http.on('unreachable', (exchange) => {
      this.context.fail(diagnoseHttp(exchange));
    });
  }
}
