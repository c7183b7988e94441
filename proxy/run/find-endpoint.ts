import { messagesIn } from '@/lib/protocol/message';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import type { RecordingFetch } from '@/proxy/pipeline/recording-fetch';
import type { RunContext } from './run-context';

const PROBE_TIMEOUT_MS = 2000;
const PROBE = { jsonrpc: '2.0', id: 'path-probe', method: 'ping' };
const HEADERS = {
  accept: 'application/json, text/event-stream',
  'content-type': 'application/json',
};
const USUAL_PATHS = ['mcp', 'mcp/', 'sse'];

/** Looks, on the origin of an address that did not answer, for a path that does. */
export async function findEndpoint(
  dialled: URL,
  http: RecordingFetch,
  { recorder, signal }: RunContext,
): Promise<URL | undefined> {
  const { pathname } = dialled;
  const bases = [pathname.replace(/\/?$/, '/'), pathname.replace(/[^/]*\/?$/, '') || '/', '/'];
  const paths = new Set(bases.flatMap((base) => USUAL_PATHS.map((path) => base + path)));
  paths.delete(pathname);
  for (const path of paths) {
    signal.throwIfAborted();
    const candidate = new URL(dialled);
    candidate.pathname = path;
    const probe = recorder.expect(PROBE.id, PROBE.method);
    const found = await answers(candidate, http);
    const exchange = probe.sent?.exchange;
    if (found || !exchange) recorder.abandon(probe, 'cancelled');
    else recorder.abandon(probe, 'failed', diagnoseHttp(exchange));
    if (found) return candidate;
  }
  return undefined;
}

async function answers(url: URL, http: RecordingFetch): Promise<boolean> {
  const request = url.pathname.endsWith('/sse')
    ? { method: 'GET' }
    : { method: 'POST', body: JSON.stringify(PROBE) };
  try {
    const response = await http.fetch(url, {
      ...request,
      headers: HEADERS,
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    });
    if (response.headers.get('content-type')?.startsWith('text/event-stream')) {
      await response.body?.cancel();
      return true;
    }
    return response.status === 401 || messagesIn(await response.text()).length > 0;
  } catch {
    return false;
  }
}
