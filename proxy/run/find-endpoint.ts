import { messagesIn } from '@/lib/protocol/message';
import { exchangeOf, isEventStream, type HttpExchange } from '@/proxy/http/exchange';
import { PROBE_HEADERS } from '@/proxy/http/local-endpoint';
import type { RecordingFetch } from '@/proxy/transports/recording-fetch';
import { postPing, PROBE_TIMEOUT_MS } from './post-ping';
import type { RunContext } from './run-context';

const USUAL_PATHS = ['mcp', 'mcp/', 'sse'];

/** Looks, on the origin of an address that did not answer, for a path that does. */
export async function findEndpoint(
  dialled: URL,
  http: RecordingFetch,
  { requests, signal }: RunContext,
): Promise<URL | undefined> {
  const { pathname } = dialled;
  const bases = [pathname.replace(/\/?$/, '/'), pathname.replace(/[^/]*\/?$/, '') || '/', '/'];
  const paths = new Set(bases.flatMap((base) => USUAL_PATHS.map((path) => base + path)));
  paths.delete(pathname);
  for (const path of paths) {
    signal.throwIfAborted();
    const candidate = new URL(dialled);
    candidate.pathname = path;
    const ping = { url: candidate, headers: PROBE_HEADERS, id: 'path-probe' };
    const exchange = path.endsWith('/sse')
      ? await openAndClose(candidate, http)
      : await postPing(requests, http.fetch, ping, isFromMcpServer);
    if (exchange && isFromMcpServer(exchange)) return candidate;
  }
  return undefined;
}

function isFromMcpServer(exchange: HttpExchange): boolean {
  const { status, answer, body = '' } = exchange;
  return isEventStream(exchange) || status === 401 || !!answer || messagesIn(body).length > 0;
}

async function openAndClose(url: URL, http: RecordingFetch): Promise<HttpExchange | undefined> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const response = await http.fetch(url, { headers: PROBE_HEADERS, signal }).catch(() => undefined);
  await response?.body?.cancel().catch(() => undefined);
  return response && exchangeOf.get(response);
}
