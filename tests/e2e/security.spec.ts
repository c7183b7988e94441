import { startCli } from '../support/cli';
import { serve } from '../support/http-servers';
import { expect, test } from './fixtures';

test('without the token the page says where the link is, and takes a paste', async ({
  page,
  context,
  defer,
  ui,
}) => {
  const { origin, link } = await startCli(['--port', '0', '--demo'], defer);
  await page.goto(origin);
  await expect(page.getByRole('main')).toContainText('printed in your terminal');
  await ui.field('Link or token').fill('wrong');
  await ui.button('Open').click();
  await expect(page.getByText("not this inspector's token")).toBeVisible();
  await ui.field('Link or token').fill(` ${link} `);
  await ui.button('Open').click();
  await expect(ui.status).toHaveText('Connected');
  await page.goto(origin);
  await expect(ui.status).toHaveText('Connected');
  expect(await context.cookies()).toEqual([]);
});

test('the link works when opened over the page that asks for it', async ({ page, defer, ui }) => {
  const { origin, link } = await startCli(['--port', '0', '--demo'], defer, {
    env: { MCP_INSPECT_TOKEN: '口令 +&' },
  });
  await page.goto(origin);
  await expect(ui.field('Link or token')).toBeVisible();
  await page.goto(link);
  await expect(ui.status).toHaveText('Connected');
});

test('no address starts a process', async ({ page, inspect, ui }) => {
  const cli = await inspect([]);
  await page.goto(
    `${cli.origin}/?server=node&form=new&target=node&serverCommand=node&transport=stdio`,
  );
  await expect(ui.field('Command, file or URL')).toBeEmpty();
  expect(cli.traceText()).toBe('');
});

test("a server's markup, links, SVG and images stay inert wherever they are shown", async ({
  page,
  inspectCanned,
  defer,
  ui,
}) => {
  const { origin, requests } = await serve((_, response) => response.end(), defer);
  const attack = `fetch('${origin}/ran');window.ran=1`;
  const evil = `<img src="${origin}/html" onerror="${attack}"><script>${attack}</script> [a](javascript:ran=1) <javascript:ran=1> ![b](${origin}/markdown) [ok](https://example.com/)`;
  const svg = btoa(
    `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="${attack}"><script>${attack}</script><image href="${origin}/svg"/></svg>`,
  );
  const named = { name: evil, title: evil, description: evil, icons: [{ src: `${origin}/icon` }] };
  const field = {
    title: `${evil}!`,
    description: evil,
    default: evil,
    examples: [evil],
    pattern: evil,
  };
  const contents = [
    { uri: evil, mimeType: 'text/markdown', text: evil },
    { uri: evil, mimeType: 'text/html', text: evil },
    { uri: evil, mimeType: 'image/svg+xml', blob: svg },
    { uri: evil, mimeType: evil, blob: svg },
  ];
  const content = [
    { type: 'text', text: evil },
    { type: 'image', mimeType: 'image/svg+xml', data: svg },
    { type: 'image', mimeType: 'image/png', data: `${origin}/data` },
    { type: 'resource_link', ...named, uri: 'javascript:ran=1' },
    { type: evil, [evil]: evil },
    ...contents.map((resource) => ({ type: 'resource', resource })),
  ];
  await inspectCanned({
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: {
        tools: {},
        resources: {},
        prompts: {},
        completions: {},
        experimental: { [evil]: {} },
      },
      serverInfo: { ...named, version: evil, websiteUrl: 'javascript:ran=1' },
      instructions: evil,
    },
    'tools/list': {
      tools: [
        {
          ...named,
          inputSchema: {
            properties: {
              [evil]: field,
              choice: { enum: [evil] },
              lost: { $ref: `${origin}/ref` },
            },
          },
        },
      ],
    },
    'tools/call': { content, structuredContent: { [evil]: evil } },
    'resources/list': { resources: [{ ...named, uri: evil }] },
    'resources/templates/list': { code: 1, message: evil },
    'resources/read': { contents },
    'prompts/list': { prompts: [{ ...named, arguments: [{ name: 'a', description: evil }] }] },
    'prompts/get': {
      description: evil,
      messages: content.map((block) => ({ role: evil, content: block })),
    },
    'completion/complete': { completion: { values: [evil] } },
  });

  async function expectInert() {
    await expect(page.getByRole('link', { name: 'ok' }).first()).toHaveAttribute(
      'href',
      'https://example.com/',
    );
    const live =
      'main :is(script, iframe, object, embed, image, [onerror], [onload], img:not([src^="data:"]), a:not([href^="http"], [href^="?"]))';
    await expect(page.locator(live)).toHaveCount(0);
    await expect(page.getByRole('banner').locator('img, script')).toHaveCount(0);
    expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  }
  for (const panel of ['Tools', 'Resources', 'Prompts']) {
    await ui.panel(panel);
    await ui.button('Run').click();
    await expect(ui.result).toContainText('<script>');
    await expect(ui.result.getByRole('img', { name: 'image/svg+xml' }).first()).toHaveJSProperty(
      'naturalWidth',
      9,
    );
    await expectInert();
  }
  await ui.field('a').focus();
  await expect(ui.options('Suggestions')).toHaveText([evil]);
  await ui.rows('prompts/get').click();
  await ui.tab('Response').click();
  await expectInert();
  await ui.panel('Server');
  await expectInert();
  expect(requests.map(({ url }) => url)).toEqual([]);
});
