import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { messagesIn } from '@/lib/protocol/message';
import { LEGACY_VERSIONS } from '@/lib/protocol/versions';
import { PRODUCT } from '@/proxy/package-info';

const PROBE_TIMEOUT_MS = 3000;
const MAX_PROBE_LENGTH = 1 << 20;
const USUAL_PATHS = ['/mcp', '/mcp/', '/sse', '/'];
export const PROBE_HEADERS = {
  accept: 'application/json, text/event-stream',
  'content-type': 'application/json',
};

export const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 0,
  method: 'initialize',
  params: { protocolVersion: LEGACY_VERSIONS[0], capabilities: {}, clientInfo: PRODUCT },
});

/** Whether something on this machine accepts connections at the address's port. */
export async function isListening(address: string): Promise<boolean> {
  const { port, hostname } = new URL(address);
  const hosts = hostname === 'localhost' ? ['127.0.0.1', '::1'] : [hostname.replace(/[[\]]/g, '')];
  return (await Promise.all(hosts.map((host) => accepts(host, Number(port || 80))))).includes(true);
}

/** The URL at which MCP is served on an origin. Tries the given paths first, then the usual ones. */
export async function mcpEndpointAt(
  origin: string,
  paths: string[],
  signal: AbortSignal,
): Promise<string | undefined> {
  for (const path of new Set([...paths.filter((given) => given !== '/'), ...USUAL_PATHS])) {
    const url = origin + path;
    if ((await answers(url, 'POST', signal)) || (await answers(url, 'GET', signal))) return url;
  }
  return undefined;
}

async function accepts(host: string, port: number): Promise<boolean> {
  const socket = connect(port, host);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** Streamable HTTP answers the POST in JSON-RPC, and HTTP+SSE answers the GET with an endpoint. */
async function answers(url: string, method: 'GET' | 'POST', signal: AbortSignal): Promise<boolean> {
  if (!url.startsWith('http:')) return false;
  const probe = request(url, {
    method,
    headers: PROBE_HEADERS,
    agent: false,
    signal: AbortSignal.any([signal, AbortSignal.timeout(PROBE_TIMEOUT_MS)]),
  });
  probe.on('error', () => undefined).end(method === 'POST' ? INITIALIZE : undefined);
  try {
    const [response] = (await once(probe, 'response')) as [IncomingMessage];
    if (response.statusCode === 401) return true;
    let text = '';
    for await (const chunk of response.setEncoding('utf8')) {
      text += chunk as string;
      if (/^event: ?endpoint|^data:.*"jsonrpc"/m.test(text)) return true;
      if (text.length > MAX_PROBE_LENGTH) return false;
    }
    return messagesIn(text).some(({ jsonrpc }) => jsonrpc === '2.0');
  } catch {
    return false;
  } finally {
    probe.destroy();
  }
}
