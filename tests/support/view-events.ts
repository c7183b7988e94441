// Builds the events of an app, for the tests of rules.
import { exchange, legacy, list, tool } from './rule-events';

export const URI = 'ui://s/view.html';
export const MIME = 'text/html;profile=mcp-app';
/** The `seq` of the `view-open` event in `running`. */
const view = 8;

export const appTool = (ui = {}) => tool({ _meta: { ui: { resourceUri: URI, ...ui } } });
export const read = (content = {}, id = 2) =>
  exchange(
    'resources/read',
    { uri: URI },
    { result: { contents: [{ uri: URI, mimeType: MIME, text: '<p>Hi', ...content }] } },
    id,
  );
export const serving = (content, definition = appTool()) => legacy(list(definition), read(content));
export const withSettings = (ui, text = '<p>Hi') => serving({ _meta: { ui }, text });

export const runningWith = (content, ...events) => [
  legacy(
    list(appTool(), tool({ name: 'pay', _meta: { ui: { visibility: ['model'] } } })),
    read(content),
  ),
  { from: 'client', kind: 'view-open', uri: URI, tool: 'go', read: 6, policy: '' },
  events,
];
export const running = (...events) => runningWith({}, events);

export const postedRaw = (value, from = 'server') => ({
  from,
  kind: 'view-message',
  view,
  raw: JSON.stringify(value),
});
export const posted = (message, from?) => postedRaw({ jsonrpc: '2.0', ...message }, from);
export const refused = (method, params) => [
  posted({ id: 1, method, params }),
  posted({ id: 1, error: { code: -32602, message: 'No' } }, 'client'),
];
export const initialized = posted({ method: 'ui/notifications/initialized' });
export const reported = (type, raw, more = {}) => ({
  from: 'server',
  kind: 'view-report',
  ...{ view, type, raw, ...more },
});
export const blocked = (directive, url, sample?) =>
  reported('blocked', `${directive} ${url}`, { directive, url, sample });
export const notLoaded = (url) => reported('load-failed', `script ${url}`, { url });
export const missing = (method) =>
  reported('missing', `The view sent no ${method} within 3 s of loading.`, { method });
export const stopped = (cause) => ({
  from: 'client',
  kind: 'view-close',
  view,
  diagnosis: { cause, evidence: [], fix: 'Stop.' },
});
