import { startCli } from '../support/cli';
import { sdkServer, testServer } from '../support/paths';
import { expect, faulty, test } from './fixtures';

const LEGACY = sdkServer('legacy');

test('a server.ts opens connected, and its tool runs from a form', async ({
  page,
  inspect,
  ui,
}) => {
  await inspect([testServer('legacy.ts')]);
  await expect(ui.status).toHaveText('Connected');
  await expect(ui.options('Tools').first()).toHaveAccessibleName(/^add/);
  expect(page.url()).not.toContain('token');

  await ui.field('a').fill('20');
  await ui.field('b').fill('22');
  await ui.button('Run').click();
  await expect(ui.result.locator('pre')).toHaveText('42');

  await expect(ui.rows('tools/call')).toContainText(/→.*add.*ok.*\d+ B.*[\d.]+ ms/);
  await ui.rows('tools/call').click();
  await expect(ui.detail).toContainText('"a": 20');
  await ui.tab('Response').click();
  await expect(ui.detail).toContainText('"text": "42"');
  await ui.tab('Raw', ui.detail).click();
  await expect(ui.detail).toContainText(/"arguments":\{"a":20,"b":22\}.*"text":"42"/);
});

test('the server, resources, templates, prompts and ping', async ({ page, open, ui }) => {
  await open([LEGACY]);
  await ui.panel('Server');
  await expect(page.getByRole('main')).toContainText(
    /legacy.*1\.2\.3.*Add things up\..*"listChanged": true/,
  );

  await ui.panel('Resources');
  await ui.pick('greeting');
  await expect(ui.result).toContainText('Hello there');
  await ui.pick('user');
  await ui.field('id').fill('7');
  await ui.button('Run').click();
  await expect(ui.result).toContainText('User 7');

  await ui.panel('Prompts');
  await ui.field('code').fill('x = 1');
  await ui.button('Run').click();
  await expect(ui.result.getByRole('article')).toContainText(/user.*Review x = 1/);

  await ui.button('Ping').click();
  await expect(ui.button('Ping')).toContainText(/[\d.]+ ms/);
  await expect(ui.rows(/ping.*ok/)).toHaveCount(1);
});

test('a modern-only server, whose ping is server/discover', async ({ page, open, ui }) => {
  await open([sdkServer('modern')]);
  await expect(page.getByRole('banner')).toContainText('2026-07-28');
  await ui.button('Ping').click();
  await expect(ui.button('Ping')).toContainText(/ms by server\/discover/);
});

test(
  'a running call survives a reload, and can be cancelled',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open([LEGACY]);
    await ui.pick('wait');
    await ui.button('Run').click();
    await expect(ui.rows('tools/call')).toContainText('pending');
    await page.reload();
    await ui.button('Cancel').click();
    await expect(ui.result).toContainText('Cancelled');
    await expect(ui.rows('notifications/cancelled')).toHaveCount(1);
  },
);

test(
  'the draft, result and History outlast a reload, a restart, a disconnect and another tool',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open([LEGACY]);
    await ui.pick('variable');
    await ui.field('name').fill('NOPE');
    await ui.button('Run').click();
    const expectKept = async () => {
      await expect(ui.field('name')).toHaveValue('NOPE');
      await expect(ui.result.locator('pre')).toHaveText('unset');
      await expect(ui.rows('tools/call')).toHaveCount(1);
    };
    await expectKept();
    await page.reload();
    await expectKept();
    await ui.button('Restart').click();
    await expect(ui.rows(/initialize.*ok/)).toHaveCount(2);
    await expectKept();
    await ui.pick('add');
    await page.goBack();
    await expectKept();
    await ui.button('Disconnect').click();
    await expect(ui.status).toHaveText('Disconnected');
    await expectKept();
    await ui.button('Connect').click();
    await expect(ui.status).toHaveText('Connected');
  },
);

test('all four lists show every page', async ({ open, ui }) => {
  await open(faulty('pages'));
  await expect(ui.options('Tools')).toHaveText(['a ▲ 1', 'b ▲ 1', 'c ▲ 1']);
  await ui.panel('Resources');
  await expect(ui.options('Resources')).toHaveText([/^a/, /^b/, /^c/, /^t-a/, /^t-b/, /^t-c/]);
  await ui.panel('Prompts');
  await expect(ui.options('Prompts')).toHaveText(['a', 'b', 'c']);
});

test(
  'a long list is virtual, filters as you type, and works from the keyboard',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    const tools = Array.from({ length: 5000 }, (_, index) => ({
      name: `tool_${index}`,
      description: `第${index}个`,
      inputSchema: {},
    }));
    await inspectCanned({ 'tools/list': { tools } });
    await ui.options('Tools').first().click();
    expect(await ui.options('Tools').count()).toBeLessThan(200);
    await page.keyboard.press('End');
    await expect(page.getByRole('option', { selected: true, name: /^tool_4999/ })).toBeInViewport();
    await page.getByPlaceholder('Filter tools').fill('第4321');
    await expect(ui.options('Tools')).toHaveText([/^tool_4321/]);
  },
);

test(
  'a burst is one row until it is unfolded, and History follows its newest row until the user scrolls away',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open(faulty('floods'));
    await ui.tab('JSON').click();
    await ui.editor.fill('{"count":20000}');
    await ui.button('Run').click();
    await ui.rows('× 20,000').click();
    await ui.history.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
    await expect(ui.rows('line 20000')).toBeInViewport();
    expect(await ui.history.getByRole('row').count()).toBeLessThan(200);

    await ui.history.evaluate((grid) => grid.scrollTo(0, 0));
    await expect(ui.rows(/initialize.*ok/)).toBeInViewport();
    const before = Number(await ui.history.getAttribute('aria-rowcount'));
    await ui.button('Ping').click();
    await expect(ui.history).toHaveAttribute('aria-rowcount', String(before + 1));
    await expect(ui.rows(/initialize.*ok/)).toBeInViewport();

    await page.reload();
    await expect(ui.history.getByRole('row', { selected: true })).toContainText('× 20,000');
    await expect(ui.rows('× 20,000')).toBeInViewport();
  },
);

test(
  'several servers at once, shared with a second tab',
  { tag: '@extended' },
  async ({ page, context, inspect, ui }) => {
    const { origin } = await inspect([LEGACY]);
    const switchTo = async (name: string | RegExp) => {
      await page.getByRole('button', { name: /^Servers:/ }).click();
      await page.getByRole('menuitem', { name }).click();
    };
    await switchTo('Add a server…');
    await ui.button('Try the demo').click();
    await expect(ui.options('Tools').first()).toHaveText(/^echo/);
    await switchTo(/^legacy/);
    await expect(ui.options('Tools').first()).toHaveText(/^add/);

    const second = await context.newPage();
    await second.goto(origin);
    await second.getByRole('button', { name: 'Ping' }).click();
    await expect(ui.rows(/ping.*ok/)).toHaveCount(1);

    await switchTo('Close this server');
    await expect(second.getByRole('listbox').getByRole('option').first()).toHaveText(/^echo/);
  },
);

test(
  'the page says when the inspector is killed, reconnects by itself, and opens the earlier trace',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const first = await inspect(['--demo']);
    await ui.field('message').fill('still here');
    await ui.button('Run').click();
    await expect(ui.result).toContainText('still here');
    await first.stop('SIGKILL');
    const notRunning = page.getByText('mcp-inspect is not running.');
    await expect(notRunning).toBeVisible();
    await expect(ui.status).toHaveText('Disconnected');
    await ui.button('Restore arguments').click();
    await startCli(['--port', String(first.port), '--demo'], defer, { home: first.home });
    await expect(ui.status).toHaveText('Connected');
    await expect(notRunning).toHaveCount(0);
    await expect(ui.field('message')).toHaveValue('still here');

    await ui.panel('Traces');
    await page.getByText('Recent traces of mcp-inspect itself').click();
    await page.getByRole('button', { name: /^mcp-inspect → orders (?!live)/ }).click();
    await expect(ui.result).toContainText('still here');
  },
);

test('the theme follows the system until it is switched; it and the pane sizes are remembered', async ({
  page,
  open,
  ui,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await open(['--demo']);
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(21, 23, 28)');
  await ui.button('Switch theme').click();
  await expect(ui.field('message')).toBeVisible();
  const divider = page.getByRole('separator').first();
  const size = await divider.getAttribute('aria-valuenow');
  await divider.press('ArrowRight');
  await expect(divider).not.toHaveAttribute('aria-valuenow', size);
  const resized = await divider.getAttribute('aria-valuenow');
  await page.reload();
  await expect(ui.field('message')).toBeVisible();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(divider).toHaveAttribute('aria-valuenow', resized);
});
