import { routingHeaders } from '@/lib/protocol/param-headers';
import { isModern } from '@/lib/protocol/versions';
import { asJsonRpc } from './json-rpc';
import { quotedWord as word } from './shell';
import { COPYING_CLIENT, variablesNote, type HttpReach, type Snippet, type Value } from './snippet';

const NEXT_LINE = ' \\\n  ';

/** For a POSIX shell. Undefined unless a POST gets its own answer, as in Streamable HTTP. */
export function asCurl(snippet: Snippet): string | undefined {
  const { reach, version, method, params, paramHeaders } = snippet;
  if (reach.transport !== 'http') return undefined;
  const note = variablesNote(reach, '#');
  const request = body(asJsonRpc(snippet));
  const versionHeader = header(['MCP-Protocol-Version', version]);
  if (isModern(version)) {
    const mirrored = Object.entries({ ...routingHeaders(method, params), ...paramHeaders });
    const command = [...post(reach), versionHeader, ...mirrored.map(header), request];
    return [...note, command.join(NEXT_LINE), ''].join('\n');
  }
  if (method === 'initialize')
    return [...note, [...post(reach), request].join(NEXT_LINE), ''].join('\n');

  const hello = { protocolVersion: version, capabilities: {}, clientInfo: COPYING_CLIENT };
  const initialize = JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params: hello });
  const initialized = JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' });
  // For a server that keeps no sessions the variable is empty, and curl sends no header for it.
  const inSession = `mcp_post -H "$mcp_session" ${versionHeader}`;
  return [
    ...note,
    'mcp_post() {',
    `  ${[...post(reach), '"$@"'].join(`${NEXT_LINE}  `)}`,
    '}',
    `mcp_session=$(mcp_post -i ${body(initialize)} | grep -i '^mcp-session-id:' | tr -d '\\r')`,
    `${inSession} ${body(initialized)}`,
    `${inSession} ${request}`,
    '',
  ].join('\n');
}

function post({ url, headers, caFile, insecure }: HttpReach): string[] {
  return [
    `curl -sSNg ${word(url)}`,
    ...(caFile ? [`--cacert ${word(caFile)}`] : []),
    ...(insecure ? ['--insecure'] : []),
    header(['Content-Type', 'application/json']),
    header(['Accept', 'application/json, text/event-stream']),
    ...headers.map(header),
  ];
}

function header([name, value]: [string, Value]): string {
  if (typeof value === 'string') return `-H ${word(`${name}: ${value}`)}`;
  return `-H ${word(`${name}: `)}${word(value)}`;
}

function body(json: string): string {
  return `--data-raw ${word(json)}`;
}
