import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VIEW_MIME_TYPE } from '@/lib/protocol/apps';
import { serve } from '../support/http-servers';
import { projectWith, ROOT } from '../support/paths';
import { officialView, plainView, serverWithView, VIEW_URI } from '../support/views';
import { expect, test } from './fixtures';

const VIEW = 'iframe[title="App view"]';

/** A server that reads its view at its start. A call ends as its `text` says. */
const SERVER = `
import { readFileSync } from 'node:fs';
import { greeting, serve, write } from ${JSON.stringify(new URL('../servers/by-hand.js', import.meta.url))};
const text = readFileSync('dist/mcp-app.html', 'utf8');
serve({
  initialize: () => greeting({ tools: {}, resources: {} }),
  'resources/list': () => ({ resources: [] }),
  'tools/list': () => (${JSON.stringify(serverWithView('')['tools/list'])}),
  'resources/read': ({ params: { uri } }) => ({ contents: [{ uri, mimeType: '${VIEW_MIME_TYPE}', text }] }),
  'tools/call'({ id, params: { arguments: { text } } }) {
    if (text === 'refuse') write(JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32602, message: 'Refused.' } }) + '\\n');
    else if (text !== 'hang') return { content: [{ type: 'text', text }], isError: text === 'fail', _meta: { kept: 1 } };
  },
});`;

const projectWithView = (html: string, defer) =>
  projectWith(
    { 'package.json': '{"type":"module"}', 'server.js': SERVER, 'dist/mcp-app.html': html },
    defer,
  );

test("the official App class gets and sends the specification's every message @extended", async ({
  page,
  context,
  inspect,
  ui,
  defer,
}) => {
  const site = await serve((_, reply) => reply.end('site'), defer);
  const cli = await inspect(['server.js'], { cwd: projectWithView(officialView(), defer) });
  const view = page.frameLocator(VIEW);
  const got = (handler: string) => view.getByText(new RegExp(`^${handler} `));
  const app = (code: string) =>
    view.locator('html').evaluate(`app.${code}.catch(({ code, message }) => ({ code, message }))`);
  const run = async (text: string) => {
    await ui.field('text').fill(text);
    await ui.button('Run').click();
    await expect(got('ontoolinput')).toHaveText(`ontoolinput {"arguments":{"text":"${text}"}}`);
  };
  await ui.pick('show');

  await run('hang');
  await ui.button('Cancel').click();
  await expect(got('ontoolcancelled')).toContainText('cancelled');
  await run('refuse');
  await expect(got('ontoolcancelled')).toContainText('Refused.');
  await run('fail');
  await expect(got('ontoolresult')).toContainText(
    /"kept":1.*"isError":true|"isError":true.*"kept":1/,
  );
  await expect(got('ontoolcancelled')).toHaveCount(0);
  await expect.poll(cli.traceText).toMatch(/"from":"server","kind":"frame".*saved at teardown/);

  await run('你好，世界');
  await ui.button('Stream input').click();
  await expect(got('ontoolinputpartial').filter({ hasText: '"你好"' })).toBeVisible();
  await expect(view.getByText(/^ontool(?:input|result) /)).toHaveText([
    /^ontoolinput/,
    /^ontoolresult/,
  ]);
  await expect(view.getByText(/^ontool/).last()).toContainText('ontoolresult');

  expect(await app(`request({ method: 'ping' })`)).toEqual({});
  const call = (text) => app(`callServerTool({ name: 'helper', arguments: { text: '${text}' } })`);
  expect(await call('fail')).toMatchObject({ isError: true });
  expect(await call('refuse')).toEqual({
    code: -32602,
    message: expect.stringContaining('Refused.'),
  });
  expect((await app(`readServerResource({ uri: '${VIEW_URI}' })`)).contents[0].uri).toBe(VIEW_URI);
  await app(`sendLog({ level: 'info', data: 'a log line' })`);
  await expect.poll(cli.traceText).toMatch(/view-message.*a log line/);

  const outputs = page.getByRole('list', { name: 'From the view' }).getByRole('listitem');
  for (const text of ['older', 'newer'])
    await app(`updateModelContext({ content: [{ type: 'text', text: '${text}' }] })`);
  await app(`sendMessage({ role: 'user', content: [{ type: 'text', text: '<b>Hi</b>' }] })`);
  expect(await app(`openLink({ url: 'javascript:alert(1)' })`)).toEqual({ isError: true });
  expect(await app(`openLink({ url: '${site.origin}/a' })`)).toEqual({});
  await expect(outputs).toContainText([`${site.origin}/a`, 'refused', '<b>Hi</b>', 'newer']);
  await expect(outputs).toHaveCount(4);
  expect([site.requests.length, context.pages().length]).toEqual([0, 1]);
  const [tab] = await Promise.all([
    context.waitForEvent('page'),
    outputs.getByRole('link').click(),
  ]);
  await expect(tab.locator('body')).toHaveText('site');
  await tab.close();

  expect(await app(`requestDisplayMode({ mode: 'fullscreen' })`)).toEqual({ mode: 'inline' });
  expect(await app(`requestDisplayMode({ mode: 'pip' })`)).toEqual({ mode: 'pip' });
  await expect(got('onhostcontextchanged').filter({ hasText: '"pip"' })).toBeVisible();
  expect(await view.locator('html').evaluate('app.getHostContext()')).toMatchObject({
    toolInfo: { tool: { name: 'show' } },
    styles: { variables: { '--color-text-primary': expect.stringContaining('light-dark(') } },
  });
});

test(
  'a rebuilt view is loaded with the last input and result, and what hosts ignore is ignored',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cwd = projectWithView(plainView(), defer);
    await inspect(['server.js'], { cwd, watch: true });
    await ui.pick('show');
    await ui.field('text').fill('kept');
    await ui.button('Run').click();
    await expect(page.getByRole('banner')).toContainText('watching 2 files');
    const then = `post({ id: undefined, method: 'notifications/message' });
    post({ id: 9, method: 'ui/message', params: { role: 'user', content: { type: 'text', text: 'One block' } } })`;
    writeFileSync(join(cwd, 'dist/mcp-app.html'), plainView(then, '<p>Rebuilt</p>'));
    const rebuilt = page.frameLocator(VIEW).getByText('Rebuilt');
    await expect
      .poll(() => rebuilt.evaluate('got.filter(({ method }) => /\\/tool-/.test(method))'))
      .toMatchObject([
        { params: { arguments: { text: 'kept' } } },
        { params: { content: [{ text: 'kept' }] } },
      ]);
    await expect(ui.rows('message ignored')).toContainText('"id" set to undefined');
    await expect(page.getByRole('list', { name: 'From the view' })).toContainText('One block');
  },
);

test('a reopened trace shows what its view did, and runs no view @extended', async ({
  page,
  inspect,
  ui,
}) => {
  await inspect([join(ROOT, 'tests/formats/trace-v1-view.jsonl')]);
  await ui.pick('show');
  await expect(ui.result).toContainText('ok');
  await page.getByPlaceholder(/^Filter: text/).fill('method:ui/initialize');
  await ui.rows('ui/initialize').first().click();
  await expect(ui.detail).toContainText('appInfo');
  await expect(page.getByRole('group', { name: 'App' })).toHaveCount(0);
  await expect(page.locator('iframe')).toHaveCount(0);
});
