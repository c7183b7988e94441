import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { cannedServer } from '../support/canned';
import { expect, test as base } from './fixtures';

const URI = 'ui://test/view.html';
const POST = `const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');`;
const INITIALIZE = `post({ id: 1, method: 'ui/initialize', params: { protocolVersion: '2026-01-26', appInfo: { name: 'v', version: '1' }, appCapabilities: {} } });`;
const INITIALIZED = `post({ method: 'ui/notifications/initialized' });`;
const SIZE = `post({ method: 'ui/notifications/size-changed', params: { height: 60 } });`;

/** A view that runs `first`, sends `opening`, and runs `answered` once the host has answered that. */
const viewOf = ({ head = '', first = '', opening = INITIALIZE, answered = INITIALIZED + SIZE }) =>
  `<!doctype html>${head}<body><script>${POST}${first};
  addEventListener('message', ({ data }) => {
    if (data.id === 1 && data.result) { ${answered} }
    if (data.method === 'ui/notifications/tool-result') document.body.append('Drawn');
  });${opening}</script>`;

const answers = (text, ui = {}) => ({
  'tools/list': {
    tools: [
      {
        name: 'go',
        inputSchema: { type: 'object' },
        _meta: { ui: { resourceUri: URI, visibility: ['model'] } },
      },
    ],
  },
  'tools/call': { content: [{ type: 'text', text: 'Done.' }] },
  'resources/read': {
    contents: [{ uri: URI, mimeType: 'text/html;profile=mcp-app', text, _meta: { ui } }],
  },
});

const test = base.extend({
  app: async ({ page, open, ui, defer }, use) => {
    // These views throw and are blocked on purpose.
    await Promise.all([page.removeAllListeners('pageerror'), page.removeAllListeners('console')]);
    const group = page.getByRole('group', { name: 'App', exact: true });
    const view = group.frameLocator('iframe[title="App view"]');
    const rules = group.locator('span.code').filter({ hasText: /^view-/ });
    let words;
    const show = async (text, settings?) => {
      if (words) {
        const texts = Object.entries(answers(text, settings)).map(([key, value]) => [
          key,
          JSON.stringify(value),
        ]);
        writeFileSync(words[1], JSON.stringify(Object.fromEntries(texts)));
        await ui.button('Restart').click();
      } else {
        await open((words = cannedServer(answers(text, settings), defer)));
        await ui.run('go');
      }
    };
    const causes = rules.filter({ hasNotText: 'view-changed' });
    await use({
      show,
      view,
      group,
      expectRules: (...ids) => expect(causes).toHaveText(ids, { timeout: 15_000 }),
      fixWith: async (start) => (await group.locator('p', { hasText: start }).textContent()) ?? '',
      async expectFixedBy(text, settings?) {
        await show(text, settings);
        await expect(view.getByText('Drawn')).toBeVisible();
        await expect(causes).toHaveCount(0);
      },
    });
  },
});

test('a blocked script and request get the line of csp that lets them through', async ({
  app,
  defer,
}) => {
  const files = createServer(({ url }, response) => {
    response.writeHead(200, {
      'Access-Control-Allow-Origin': '*',
      'Content-Type': 'text/javascript',
    });
    response.end(url === '/lib.js' ? 'var lib = {}' : 'Fetched');
  }).listen(0, '127.0.0.1');
  defer(() => files.close().closeAllConnections());
  await once(files, 'listening');
  const origin = `http://127.0.0.1:${files.address().port}`;
  const html = viewOf({
    head: `<script src="${origin}/lib.js"></script>`,
    // The second statement is what zod does to learn whether it may compile.
    first: `fetch('${origin}/data').then((got) => got.text()).then((text) => document.body.append(text));
      try { new Function('') } catch {} lib.ready = true`,
  });
  await app.show(html, { csp: { frameDomains: [origin] } });
  await expect(app.group).toContainText('connectDomains');
  await app.expectRules('view-undeclared-origin');
  const fixed = JSON.parse(`{${(await app.fixWith('In _meta.ui')).replace(/^.*? set /, '')}}`);
  expect(fixed.csp.frameDomains).toEqual([origin]);
  await app.expectFixedBy(html, fixed);
  await expect(app.view.getByText('Fetched')).toBeVisible();
});

test('each step of the handshake is fixed by the code that its note gives @extended', async ({
  app,
}) => {
  const messagesIn = (fix) =>
    fix.match(/\{"jsonrpc".*?\}(?= to|\.?$)/g).map((text) => `parent.postMessage(${text}, '*');`);
  await app.show(viewOf({ opening: '' }));
  await app.expectRules('view-handshake');
  const [opening, answered] = messagesIn(await app.fixWith('Call app.connect()'));
  await app.show(viewOf({ opening, answered: '' }));
  await expect(app.group).toContainText('no ui/notifications/initialized', { timeout: 15_000 });
  expect(messagesIn(await app.fixWith('After the answer'))).toEqual([answered]);
  await app.show(viewOf({ opening, answered }));
  await app.expectRules('view-no-size');
  const resize = (await app.fixWith('Leave autoResize')).replace(/^.*run: /, '');
  await app.expectFixedBy(viewOf({ opening, answered: answered + resize }));
  await expect(app.group.locator('iframe')).not.toHaveCSS('height', '150px');
  for (const wrong of [
    INITIALIZE.replace('appInfo', 'clientInfo'),
    INITIALIZE.replace('ui/', ''),
  ]) {
    await app.show(viewOf({ opening: wrong }));
    await app.expectRules('view-handshake');
    await app.expectFixedBy(viewOf({ opening: messagesIn(await app.fixWith('Post this'))[0] }));
  }
});

const BLOB = `new Blob(['<svg xmlns="http://www.w3.org/2000/svg"/>'], { type: 'image/svg+xml' })`;
const FORM = `const form = document.body.appendChild(document.createElement('form'));`;

/** The rule, a word of its note, code that causes it, and that code as the fix has it. */
const FAULTS = [
  ['view-eval', 'threw an error at view.html', `eval('1')`],
  [
    'view-eval',
    'did not run',
    `try { new Function('scene', 'camera', 'scene.draw(camera)') } catch {}`,
  ],
  [
    'view-blocked',
    'WebAssembly',
    `new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))`,
  ],
  ['view-blocked', 'a worker', `new Worker(URL.createObjectURL(new Blob([''])))`],
  ['view-blocked', 'a worker', `new Worker('worker.js')`],
  [
    'view-blocked',
    'readAsDataURL',
    `new Image().src = URL.createObjectURL(${BLOB})`,
    `const file = new FileReader(); file.onload = () => new Image().src = file.result; file.readAsDataURL(${BLOB})`,
  ],
  [
    'view-blocked',
    'preventDefault',
    `${FORM} form.requestSubmit()`,
    `${FORM} form.onsubmit = (event) => event.preventDefault(); form.requestSubmit()`,
  ],
  ...['localStorage.length', 'document.cookie', `indexedDB.open('a')`].map((use) => [
    'view-storage',
    `Using ${/localStorage|cookie|indexedDB/.exec(use)}`,
    use,
    `try { ${use} } catch {}`,
  ]),
  [
    'view-relative-url',
    'app.js',
    `document.head.append(Object.assign(document.createElement('script'), { src: 'app.js' }))`,
  ],
  ['view-relative-url', '"/api/data"', `fetch('/api/data')`],
  ['view-relative-url', 'chunk.js', `import('./chunk.js')`],
  ['view-needs-openai', 'toolOutput', `window.openai.toolOutput`],
  ['view-uncaught-error', 'oops at view.html:1', `throw new Error('oops')`],
  ['view-invalid-message', 'as a string', `parent.postMessage('{"jsonrpc":"2.0"}', '*')`],
  [
    'view-invalid-message',
    'only what JSON can hold',
    `post({ id: undefined, method: 'a' })`,
    `post(JSON.parse(JSON.stringify({ id: undefined, method: 'a' })))`,
  ],
  ['view-early-request', 'resources/list', `post({ id: 2, method: 'resources/list' })`],
  [
    'view-refused-call',
    'lacks "app"',
    `addEventListener('message', ({ data }) => data.method === 'ui/notifications/tool-result' && post({ id: 2, method: 'tools/call', params: { name: 'go' } }))`,
  ],
];

for (const [index, [rule, says, first, fixed = '']] of FAULTS.entries())
  test(`fault ${index + 1} is told once, as ${rule} with ${says} @extended`, async ({ app }) => {
    await app.show(viewOf({ first }));
    await expect(app.group).toContainText(says);
    await app.expectRules(rule);
    if (fixed) await app.expectFixedBy(viewOf({ first: fixed }));
  });
