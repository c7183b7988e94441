import { isAboutSession } from '@/lib/protocol/http-refusals';
import type { Requests } from '@/proxy/client/requests';
import { prefixesOf } from '@/proxy/diagnosis/http/addresses';
import {
  earlierThan,
  hasLostSession,
  isAccepted,
  needsAuthorization,
  sseStreamOf,
  type HttpExchange,
} from '@/proxy/http/exchange';
import type { Fetch } from '@/proxy/transports/recording-fetch';
import { postPing } from './post-ping';

const SESSION_PROBES = 4;
/** A balancer that is not sticky loses a session within its first requests. A restart comes later. */
const YOUNG_SESSION_MS = 10_000;

/** Tells apart causes that look alike, by sending a few pings after a connection's first refusal. */
export class Prober {
  private readonly startedAt = performance.now();
  private probes: Promise<HttpExchange[]> | undefined;

  constructor(
    private readonly fetch: Fetch,
    private readonly requests: Requests,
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
      const probe = await postPing(
        this.requests,
        this.fetch,
        { url, headers, id: `probe-${index + 1}` },
        isAccepted,
      );
      if (probe) probes.push(probe);
      if (!probe || isAccepted(probe)) break;
    }
    return probes;
  }
}
