import type { Requests } from '@/proxy/client/requests';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import type { HttpExchange } from '@/proxy/http/exchange';
import { frameOf } from '@/proxy/pipeline/frame';
import type { Outgoing } from '@/proxy/transports/channel';
import type { Fetch } from '@/proxy/transports/recording-fetch';

export const PROBE_TIMEOUT_MS = 2000;

/**
 * Posts a ping to an address, to see how HTTP treats it. Unless the ping is answered at once, it is
 * recorded as cancelled if `isGoodSign` holds or nothing came back, and as failed otherwise.
 */
export async function postPing(
  requests: Requests,
  fetch: Fetch,
  { url, headers, id }: { url: URL; headers: RequestInit['headers']; id: string },
  isGoodSign: (exchange: HttpExchange) => boolean,
): Promise<HttpExchange | undefined> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const send = async (outgoing: Outgoing): Promise<void> => {
    // The exchange keeps any error.
    await fetch(url, { method: 'POST', headers, outgoing, signal })
      .then((response) => response.text())
      .catch(() => undefined);
  };
  const request = requests.send({ send }, { frame: frameOf({ id, method: 'ping' }) });
  await request.sending;
  const exchange = request.sent?.exchange;
  if (exchange?.status === undefined || isGoodSign(exchange))
    requests.abandon(request, 'cancelled');
  else requests.abandon(request, 'failed', diagnoseHttp(exchange));
  return exchange;
}
