// Each view here tries what a view may not do, against the inspector and mocks that the test starts.
import { copyFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { BRIDGE_PATH } from '@/lib/bridge/address';
import { cannedServer } from '../support/canned';
import { findQuickestChromium } from '../support/chromium';
import { serve, unusedPort } from '../support/http-servers';
import { scriptedModel } from '../support/scripted-model';
import { plainView, serverWithView } from '../support/views';
import { expect, test } from './fixtures';

const VIEW = 'iframe[title="App view"]';

// A desktop browser gives each site its own process. The headless shell does so only on request.
test.use({
  launchOptions: {
    executablePath: findQuickestChromium(),
    args: ['--site-per-process', '--disable-gpu'],
  },
});

/** Evaluates an expression in a view. */
const inView = (page: Page, code: string, nth = 0) =>
  page.locator(VIEW).nth(nth).contentFrame().locator('html').evaluate(`(${code})`);

const isReady = (page: Page) => expect(page.locator('[data-ready]')).toBeAttached();

/** The fixture fails a test for any error or blocked request, which these views cause on purpose. */
const allowErrors = (page: Page) =>
  Promise.all([page.removeAllListeners('console'), page.removeAllListeners('pageerror')]);

test('a view gets its declared CSP, and nothing of the page, even with --no-token', async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  await allowErrors(page);
  const mock = () =>
    serve((_, reply) => reply.setHeader('Access-Control-Allow-Origin', '*').end('mock'), defer);
  const [declared, undeclared] = [await mock(), await mock()];
  const port = await unusedPort();
  const own = ['localhost', '127.0.0.1'].map((name) => `${name}:${port}`);
  const csp = {
    connectDomains: [
      declared.origin,
      ...own.flatMap((host) => [`http://${host}`, `ws://${host}`]),
      ...['*', 'http:', `${declared.origin} ${undeclared.origin}`],
    ],
    resourceDomains: ["'unsafe-eval'", `${declared.origin}; img-src *`],
    frameDomains: own.map((host) => `http://${host}`),
  };
  const other = undeclared.origin;
  const body = `<img src="${other}/img"><script src="${other}/js"></script><link rel="stylesheet" href="${other}/css">
    <iframe src="${other}/frame"></iframe><object data="${other}/object"></object><form action="${other}/form"></form>
    <iframe name="page" src="http://${own[0]}/"></iframe><a href="${other}/top" target="_top">Top</a>`;
  const server = cannedServer(serverWithView(plainView('', body), { csp }), defer);
  const cli = await inspect(['--no-token', '--port', `${port}`, ...server]);
  await ui.run('show');
  await isReady(page);
  const address = page.url();
  // A script of the view runs the code, since what Playwright evaluates is exempt from parts of the policy.
  const outcome = (code: string) => {
    const text = `settle((async () => ${code})().then(String, (error) => error.name))`;
    const script = `Object.assign(document.createElement('script'), ${JSON.stringify({ text })})`;
    return inView(
      page,
      `new Promise((settle) => { window.settle = settle; setTimeout(() => document.body.append(${script})); })`,
    );
  };

  await test.step('the declared policy', async () => {
    expect(await outcome(`(await fetch('${declared.origin}/a')).text()`)).toBe('mock');
    expect(await outcome(`fetch('${other}/fetch', { mode: 'no-cors' })`)).toBe('TypeError');
    expect(await outcome(`eval('1')`)).toBe('EvalError');
    await outcome(`navigator.sendBeacon('${other}/beacon')`);
  });

  await test.step('the page, its storage and its socket', async () => {
    expect(await outcome('origin')).toBe('null');
    for (const code of ['localStorage.length', 'parent.document', `top.location = '${other}/top'`])
      expect(await outcome(code)).toBe('SecurityError');
    expect(await outcome(`open('${other}/window')`)).toBe('null');
    await page.frameLocator(VIEW).getByRole('link', { name: 'Top' }).click();
    for (const host of own) {
      const socket = `new Promise((resolve) => { const socket = new WebSocket('ws://${host}${BRIDGE_PATH}');
        socket.onopen = socket.onerror = ({ type }) => resolve(type); })`;
      expect(await outcome(socket)).toBe('error');
      expect(await outcome(`fetch('http://${host}/')`)).toBe('TypeError');
    }
    await expect(page.frame('page').locator('main')).toHaveCount(0);
  });

  await test.step('its own port serves nothing of the page, whose policy gains only that port', async () => {
    const view = new URL(await page.locator(VIEW).getAttribute('src'));
    expect(view.port).not.toBe(`${port}`);
    for (const name of ['localhost', '127.0.0.1'])
      for (const path of ['/', '/index.html', BRIDGE_PATH, `${view.pathname}../index.html`])
        expect((await fetch(`http://${name}:${view.port}${path}`)).status).toBe(404);
    const policyOf = async (url) => (await fetch(url)).headers.get('content-security-policy');
    expect(await policyOf(view)).toMatch(/; sandbox allow-scripts allow-forms$/);
    expect((await policyOf(cli.origin)).replace(/ 'sha256-.*?'/g, '')).toBe(
      "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src 'self' data:; media-src data:; " +
        `connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; frame-src ${view.origin}`,
    );
  });

  await test.step("a model's tool, and a message from another window", async () => {
    const call = (name) => inView(page, `request('tools/call', { name: '${name}' })`);
    await page.evaluate(() =>
      postMessage({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'forged' } }),
    );
    await outcome(`document.body.append(Object.assign(document.createElement('iframe'), { srcdoc:
      '<script>top.postMessage({ jsonrpc: "2.0", id: 1, method: "forged" }, "*"); parent.postMessage("sent", "*")</scr' + 'ipt>' }))`);
    await expect.poll(() => inView(page, 'got')).toContain('sent');
    expect((await call('secret')).error.message).toContain('visibility lacks "app"');
    expect((await call('helper')).result).toBeDefined();
    const frames = cli.traceText().match(/"from":"client","kind":"frame".*tools\/call.*/g);
    expect(frames.map((line) => /name\W+(\w+)/.exec(line)[1])).toEqual(['show', 'helper']);
    expect(cli.traceText()).not.toContain('forged');
  });

  for (const code of [`location.href = '${other}/self'`, 'document.forms[0].submit()']) {
    await outcome(`void setTimeout(() => ${code}, 50)`);
    await expect(ui.result).toContainText('The view went to another address');
    await ui.button('Reload view').click();
    await isReady(page);
  }
  expect(page.url()).toBe(address);
  expect(undeclared.requests.map(({ url }) => url)).toEqual([]);
  expect(cli.traceText()).toContain(`"raw":"connect-src ${other}/fetch"`);
});

test('a view cannot find another view @extended', async ({ page, inspect, ui, defer }) => {
  const calls = [0, 1].map(() => ['show', '{}'] as [string, string]);
  const model = await scriptedModel(defer, { calls }, { text: 'There.' });
  await inspect([...model.flags, ...cannedServer(serverWithView(plainView()), defer)]);
  await ui.panel('Chat');
  await page.getByRole('textbox', { name: 'Chat message' }).fill('Show');
  await ui.button('Send').click();
  await ui.button('Allow').first().click();
  await isReady(page);
  await ui.button('Allow').click();
  await expect(page.locator('[data-ready]')).toHaveCount(2);
  expect(await inView(page, 'top.length')).toBe(0);
  await inView(
    page,
    `(window.channel = new BroadcastChannel('a')).onmessage = () => got.push('heard')`,
    1,
  );
  await inView(page, `new BroadcastChannel('a').postMessage(1)`);
  await inView(page, `request('ui/open-link', { url: 'http://localhost/first' })`);
  await inView(page, `request('ping')`, 1);
  expect(JSON.stringify(await inView(page, 'got', 1))).not.toContain('heard');
  await expect(page.getByRole('list', { name: 'From the view' })).toHaveCount(1);
});

const MISBEHAVING = {
  'never answers': ['<h1>Silent</h1>', /sent no ui\/initialize/],
  'loops from its first line': ['<script>for (;;);</script>', /has not responded for 5/],
  'loops later': [plainView('setTimeout(() => { for (;;); }, 200)'), /has not responded for 5/],
  'leaves at once': ['<script>location.href = "/"</script>', /went to another address/],
  'floods messages': [
    plainView(
      `setInterval(() => { for (let i = 0; i < 500; i++) post({ id: i, method: 'ping' }) })`,
    ),
    /sent too many messages/,
  ],
  'sends a huge message': [
    plainView(`post({ method: 'big', params: { text: 'x'.repeat(9e6) } })`),
    /a message of over 8,000,000 characters/,
  ],
};

for (const [fault, [html, reason]] of Object.entries(MISBEHAVING))
  test(`a view that ${fault} leaves the page usable, says why, and runs once it is fixed @extended`, async ({
    page,
    open,
    ui,
    defer,
  }) => {
    const server = cannedServer(serverWithView(html), defer);
    await open(server);
    await ui.run('show');
    await expect(page.getByRole('group', { name: 'App' })).toContainText(reason, {
      timeout: 45_000,
    });
    const [, fixed] = cannedServer(serverWithView(plainView()), defer);
    copyFileSync(fixed, server[1]);
    await ui.button('Restart').click();
    await expect(page.frameLocator(VIEW).getByRole('heading')).toHaveText('Plain');
    await expect(page.getByRole('group', { name: 'App' })).not.toContainText(reason);
    await isReady(page);
  });

test('a view of 20 MB that floods its console runs, and its error is not lost @extended', async ({
  page,
  inspectCanned,
  ui,
}) => {
  await allowErrors(page);
  const then = `for (let i = 0; i < 3000; i++) console.log('line', i); setTimeout(() => { throw new Error('last') })`;
  const html = plainView(then, `<!--${'x'.repeat(20e6)}-->`);
  const { traceText } = await inspectCanned(serverWithView(html));
  await ui.run('show');
  await isReady(page);
  await expect(ui.rows('uncaught error')).toContainText('Error: last');
  await expect(ui.rows('The view had over 40 console lines').first()).toBeVisible();
  expect(traceText().match(/"type":"console"/g).length).toBeLessThan(500);
  await expect(page.frameLocator(VIEW).getByRole('heading')).toHaveText('Plain');
});
