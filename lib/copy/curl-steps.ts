import { routingHeaders } from '@/lib/protocol/param-headers';
import { isModern } from '@/lib/protocol/versions';
import { asJsonRpc } from './json-rpc';
import { SNIPPET_CLIENT_INFO, type HttpConfig, type Snippet, type Value } from './snippet';

/** A curl flag, and the parts of its value if it has one. */
export type CurlOption = [flag: string, ...value: Value[]];

/** What curl has to send for a request, in any shell. */
export interface CurlSteps {
  /** The options of every POST, including the URL. */
  common: CurlOption[];
  /** The two messages that open a session, if the request needs one. */
  handshake?: { initialize: string; initialized: string };
  /** The extra options of each POST after `initialize`. */
  later: CurlOption[];
  request: string;
}

export function curlSteps(snippet: Snippet, config: HttpConfig): CurlSteps {
  const { version, method, params, paramHeaders } = snippet;
  const steps = { common: commonOptions(config), request: asJsonRpc(snippet) };
  const versionHeader = header(['MCP-Protocol-Version', version]);
  if (isModern(version)) {
    const mirrored = Object.entries({ ...routingHeaders(method, params), ...paramHeaders });
    return { ...steps, later: [versionHeader, ...mirrored.map(header)] };
  }
  if (method === 'initialize') return { ...steps, later: [] };
  const hello = { protocolVersion: version, capabilities: {}, clientInfo: SNIPPET_CLIENT_INFO };
  const handshake = {
    initialize: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params: hello }),
    initialized: JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' }),
  };
  return { ...steps, handshake, later: [versionHeader] };
}

function commonOptions({ url, headers, caFile, insecure }: HttpConfig): CurlOption[] {
  const options: CurlOption[] = [['-sSNg', url]];
  if (caFile) options.push(['--cacert', caFile]);
  if (insecure) options.push(['--insecure']);
  return [
    ...options,
    header(['Content-Type', 'application/json']),
    header(['Accept', 'application/json, text/event-stream']),
    ...headers.map(header),
  ];
}

function header([name, value]: [string, Value]): CurlOption {
  return typeof value === 'string' ? ['-H', `${name}: ${value}`] : ['-H', `${name}: `, value];
}
