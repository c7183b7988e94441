import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { VIEW_MIME_TYPE } from '@/lib/protocol/apps';

export const VIEW_URI = 'ui://test/view.html';

const tool = (name: string, ui: object) => ({
  name,
  description: 'A test.',
  inputSchema: { type: 'object', properties: { text: { type: 'string', description: 'Any.' } } },
  _meta: { ui },
});

/** The canned answers of a server whose tool `show` has this view. Only a model may call `secret`. */
export const serverWithView = (text: string, ui = {}) => ({
  'tools/list': {
    tools: [
      tool('show', { resourceUri: VIEW_URI }),
      tool('secret', { visibility: ['model'] }),
      tool('helper', { visibility: ['app'] }),
    ],
  },
  'resources/read': {
    contents: [{ uri: VIEW_URI, mimeType: VIEW_MIME_TYPE, text, _meta: { ui } }],
  },
});

/** A view that speaks JSON-RPC by hand. `got` has all that was posted to it, and `then` follows the handshake. */
export const plainView = (then = '', body = '') => `<!doctype html><h1>Plain</h1>${body}<script>
  const got = [];
  const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  let ids = 0;
  const request = (method, params) => new Promise((resolve) => {
    const id = ++ids;
    addEventListener('message', ({ data }) => data.id === id && !data.method && resolve(data));
    post({ id, method, params });
  });
  addEventListener('message', ({ data }) => got.push(data));
  request('ui/initialize', { protocolVersion: '2026-01-26', appInfo: { name: 'plain', version: '1' }, appCapabilities: {} }).then(() => {
    post({ method: 'ui/notifications/initialized' });
    post({ method: 'ui/notifications/size-changed', params: { height: 200 } });
    ${then}
  });
</script>`;

/** A view on the official `App` class, which is `app`. It lists what each of its handlers is given. */
export function officialView() {
  const path = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/ext-apps/app-with-deps',
  );
  const bundle = readFileSync(path, 'utf8');
  const [, name] = /([\w$]+) as App[,}]/.exec(bundle) ?? [];
  return `<!doctype html><ol></ol><script type="module">${bundle}
    const view = new ${name}({ name: 'official', version: '1' }, { availableDisplayModes: ['inline', 'pip'] });
    for (const handler of ['ontoolinputpartial', 'ontoolinput', 'ontoolresult', 'ontoolcancelled', 'onhostcontextchanged'])
      view[handler] = (params) => document.querySelector('ol').append(
        Object.assign(document.createElement('li'), { textContent: handler + ' ' + JSON.stringify(params) }));
    view.onteardown = async () => (await view.callServerTool({ name: 'helper', arguments: { text: 'saved at teardown' } }), {});
    await view.connect();
    window.app = view;
  </script>`;
}
