// Builds the events of a session, for the tests of rules.
import { envelope } from '@/lib/protocol/envelope';
import { client, server } from './recorded';

export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ';
export const MODERN = { _meta: envelope('2026-07-28', { name: 'c', version: '1' }) };
export const NOT_FOUND = { error: { code: -32601, message: 'Method not found' } };

export const lifecycle = (event) => ({ from: 'inspector', kind: 'lifecycle', ...event });
export const stdout = (raw, more = {}) => ({ from: 'server', kind: 'stdout', raw, ...more });
export const exchange = (method, params, answer, id = 1) => [
  client({ id, method, params }),
  server({ id, ...answer }),
];
export const hello = { protocolVersion: '2025-11-25', clientInfo: { name: 'c', version: '1' } };
export const greeting = (capabilities) => ({
  result: { protocolVersion: '2025-11-25', capabilities, serverInfo: { name: 's', version: '1' } },
});
export const opening = ({
  target = 'server.js',
  capabilities = { tools: {} },
  offered = {},
} = {}) => [
  lifecycle({ phase: 'start', target }),
  exchange('initialize', { ...hello, capabilities: offered }, greeting(capabilities), 0),
  client({ method: 'notifications/initialized' }),
];
export const legacy = (...events) => [opening(), events];
export const modern = (...events) => [
  exchange('server/discover', MODERN, { result: { supportedVersions: ['2026-07-28'] } }, 0),
  events,
];

/** The events of an HTTP exchange whose request is the event number `http`. */
export const post = (http, message, status, type = 'application/json') => [
  { from: 'client', kind: 'http-request', method: 'POST', url: 'http://localhost/', headers: [] },
  client(message, { http }),
  { from: 'server', kind: 'http-response', http, status, headers: [['content-type', type]] },
];
export const overHttp = (...events) => [
  lifecycle({ phase: 'start', target: 'http://localhost/', url: 'http://localhost/' }),
  post(1, { id: 0, method: 'initialize', params: { ...hello, capabilities: {} } }, 200),
  server({ id: 0, ...greeting({}) }, { http: 1 }),
  events,
];
export const pingAs = (type) =>
  overHttp(
    post(5, { id: 1, method: 'ping' }, 200, type),
    server({ id: 1, result: {} }, { http: 5 }),
  );

export const tool = (more = {}) => ({
  name: 'go',
  description: 'Goes.',
  inputSchema: { type: 'object' },
  ...more,
});
export const list = (...tools) => exchange('tools/list', {}, { result: { tools } });
export const listing = (more) => legacy(list(tool(more)));
export const taking = (schema) => listing({ inputSchema: { type: 'object', ...schema } });
export const argument = (a, schema = {}) => taking({ properties: { a }, ...schema });
export const tools = (count) =>
  legacy(list(...Array.from({ length: count }, (_, n) => tool({ name: `t${n}` }))));
export const returning = (result, outputSchema?) =>
  legacy(
    list(tool({ outputSchema })),
    exchange('tools/call', { name: 'go' }, { result: { content: [], ...result } }, 2),
  );
export const block = (content) => returning({ content: [content] });
export const image = (data, mimeType = 'image/png') => block({ type: 'image', mimeType, data });
export const TOTAL = { type: 'object', properties: { total: { type: 'number' } } };
export const ping = client({ id: 1, method: 'ping' });
export const pong = server({ id: 1, result: {} });
export const withToken = client({
  id: 1,
  method: 'tools/call',
  params: { name: 'go', _meta: { progressToken: 7 } },
});
export const progress = (value, progressToken = 7) =>
  server({ method: 'notifications/progress', params: { progressToken, progress: value } });
export const page = (id, cursor, nextCursor) =>
  exchange('tools/list', { cursor }, { result: { tools: [], nextCursor } }, id);
export const log = server({
  method: 'notifications/message',
  params: { level: 'info', data: 'up' },
});
export const askRoots = server({ id: 9, method: 'roots/list' });
export const marked = (type) =>
  modern(
    list(
      tool({ inputSchema: { type: 'object', properties: { a: { type, 'x-mcp-header': 'A' } } } }),
    ),
  );
export const padded = (length) =>
  legacy(ping, server({ id: 1, result: { x: 'x'.repeat(length) } }));
