import { messagesIn } from '@/lib/protocol/message';

const PROBE_TIMEOUT_MS = 2000;
const USUAL_PATHS = ['mcp', 'mcp/', 'sse'];

type Fetch = (url: URL, init: RequestInit) => Promise<Response>;

/** Looks, on the origin of an address that did not answer, for a path that does. */
export async function findEndpoint(
  dialled: URL,
  fetch: Fetch,
  signal: AbortSignal,
): Promise<URL | undefined> {
  const { pathname } = dialled;
  const bases = [pathname.replace(/\/?$/, '/'), pathname.replace(/[^/]*\/?$/, '') || '/', '/'];
  const paths = new Set(bases.flatMap((base) => USUAL_PATHS.map((path) => base + path)));
  paths.delete(pathname);
  for (const path of paths) {
    const candidate = new URL(dialled);
    candidate.pathname = path;
    if (!signal.aborted && (await answers(candidate, fetch))) return candidate;
  }
  return undefined;
}

async function answers(url: URL, fetch: Fetch): Promise<boolean> {
  const request = url.pathname.endsWith('/sse')
    ? { method: 'GET' }
    : { method: 'POST', body: '{"jsonrpc":"2.0","id":"path-probe","method":"ping"}' };
  const headers = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  try {
    const response = await fetch(url, {
      ...request,
      headers,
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
