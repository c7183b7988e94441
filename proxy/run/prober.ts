import { isAboutSession } from '@/lib/protocol/http-refusals';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { prefixesOf } from '@/proxy/diagnosis/http/addresses';
import {
  earlierThan,
  hasLostSession,
  isAccepted,
  needsAuthorization,
  sseStreamOf,
  type HttpExchange,
} from '@/proxy/http/exchange';
import type { Recorder } from '@/proxy/pipeline/recorder';
import type { Fetch } from '@/proxy/pipeline/recording-fetch';

const PROBE_TIMEOUT_MS = 2000;
const SESSION_PROBES = 4;
/** A balancer that is not sticky loses a session within its first requests. A restart comes later. */
const YOUNG_SESSION_MS = 10_000;

/** Tells apart causes that look alike, by sending a few pings after a connection's first refusal. */
export class Prober {
  private readonly startedAt = performance.now();
  private probes: Promise<HttpExchange[]> | undefined;

  constructor(
    private readonly fetch: Fetch,
    private readonly recorder: Recorder,
  ) {}

  /** Fills in the exchange's `probes`, if pings can say more about it. */
  async lookInto(refused: HttpExchange, url: URL, headers: RequestInit['headers']): Promise<void> {
    const addresses = this.addressesFor(refused, url);
    if (addresses.length === 0) return;
    // Requests that are refused together share the pings.
    refused.probes = await (this.probes ??= this.pingUntilAccepted(addresses, headers));
  }

  private addressesFor(refused: HttpExchange, url: URL): URL[] {
    const { rpcMethod, status = 0, body = '' } = refused;
    const stream = sseStreamOf(refused);
    // Does another instance of the server know the session?
    if (hasLostSession(refused) || (stream && isAboutSession(body))) {
      const isYoung = performance.now() - this.startedAt < YOUNG_SESSION_MS;
      return isYoung ? Array<URL>(SESSION_PROBES).fill(url) : [];
    }
    // Does the address for messages work under the path of the stream?
    if (stream && rpcMethod === 'initialize' && status !== 400 && !needsAuthorization(refused)) {
      return prefixesOf(new URL(stream.url).pathname).map((prefix) => {
        const prefixed = new URL(url);
        prefixed.pathname = prefix + url.pathname;
        return prefixed;
      });
    }
    // Does a server that answered its first request now fail on any request?
    const answeredOnce = earlierThan(refused).some(({ answer }) => answer);
    const isOpening = rpcMethod === 'initialize' || rpcMethod === 'notifications/initialized';
    return status === 500 && isOpening && answeredOnce ? [url] : [];
  }

  private async pingUntilAccepted(
    addresses: URL[],
    headers: RequestInit['headers'],
  ): Promise<HttpExchange[]> {
    const probes: HttpExchange[] = [];
    for (const [index, url] of addresses.entries()) {
      const probe = await this.ping(url, headers, `probe-${index + 1}`);
      if (probe) probes.push(probe);
      if (!probe || isAccepted(probe)) break;
    }
    return probes;
  }

  private async ping(
    url: URL,
    headers: RequestInit['headers'],
    id: string,
  ): Promise<HttpExchange | undefined> {
    const request = this.recorder.expectAside(id, 'ping');
    const body = JSON.stringify({ jsonrpc: '2.0', id, method: 'ping' });
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    // The exchange keeps any error.
    await this.fetch(url, { method: 'POST', headers, body, signal })
      .then((response) => response.text())
      .catch(() => undefined);
    const exchange = request.sent?.exchange;
    if (exchange?.status === undefined || isAccepted(exchange))
      this.recorder.abandon(request, 'cancelled');
    else this.recorder.abandon(request, 'failed', diagnoseHttp(exchange));
    return exchange;
  }
}
