import { startCli } from '../support/cli';
import { sdkServer, testServer } from '../support/paths';
import { expect, test } from './fixtures';

const LEGACY = sdkServer('legacy');

test(
  'the view survives a reload, Back, a second tab and a restart of the inspector',
  { tag: '@extended' },
  async ({ page, context, inspect, ui, defer }) => {
    const first = await inspect([LEGACY]);
    await ui.field('a').fill('20');
    for (const b of [1, 2]) {
      await ui.field('b').fill(String(b));
      await ui.button('Run').click();
      await expect(ui.result.locator('pre')).toHaveText(`2${b}`);
    }
    await ui.field('Earlier runs').selectOption({ index: 1 });
    await ui.tab('Raw', ui.result).click();
    await ui.field('Filter history').pressSequentially('name:add');
    await page.goBack();
    await expect(ui.field('Filter history')).toHaveValue('');
    await page.goForward();
    await ui.rows('tools/call').first().click();
    await ui.button('More for this row').click();
    await page.getByRole('menuitem', { name: 'Compare with another row…' }).click();
    await ui.rows('tools/call').last().click();

    const expectView = async (shown = page) => {
      const region = (name: string) => shown.getByRole('region', { name, exact: true });
      await expect(shown.getByLabel('Filter history')).toHaveValue('name:add');
      await expect(region('Result')).toContainText('"text":"21"');
      await expect(region('Selected row').getByRole('insertion').last()).toContainText('22');
    };
    await expectView();
    await page.reload();
    await expectView();
    await ui.problemsTab.click();
    await page.reload();
    await expect(ui.problemsTab).toHaveAttribute('aria-selected', 'true');
    await page.goBack();
    await expectView();
    const second = await context.newPage();
    await second.goto(page.url());
    await expectView(second);
    await second.close();

    await first.stop();
    await startCli(['--port', String(first.port), LEGACY], defer, { home: first.home });
    await expect(page.getByText('The session that this address named has ended.')).toBeVisible();
    await expect(ui.field('Filter history')).toHaveValue('name:add');
    await expect(ui.detail).toContainText('Select a row');
    await ui.button('Show it from its trace').click();
    await expect(page.getByRole('banner')).toContainText('Trace, read-only');
    await expectView();
  },
);

test('an address that names what is not there says so', async ({ page, open, ui }) => {
  await open([LEGACY]);
  await expect(ui.status).toHaveText('Connected');
  await page.goto(`${page.url()}&row=9999&compare=-1&unfolded=a.b&records=none&run=x`);
  await expect(ui.detail).toContainText('names a row that this trace does not have');
  await page.goto(page.url().replace(/server=\w+/, 'server=gone'));
  await expect(page.getByText('Its trace is not among the stored ones.')).toBeVisible();
  await expect(ui.status).toHaveText('Connected');
});

test(
  'the Console’s request outlasts a reload, and it and the palette can cancel',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    const choose = async (query: string) => {
      await ui.button('Search').click();
      await page.keyboard.type(query);
      await page
        .getByRole('dialog')
        .getByRole('option', { name: new RegExp(`^${query}`) })
        .click();
    };
    await open([LEGACY]);
    await ui.panel('Console');
    await page
      .getByRole('textbox', { name: 'Message to send' })
      .fill('{"jsonrpc":"2.0","id":"mine","method":"tools/call","params":{"name":"wait"}}');
    await ui.button('Send').click();
    await expect(ui.rows('tools/call')).toContainText('pending');
    await page.reload();
    await ui.button('Cancel').click();
    await expect(page.getByRole('region', { name: 'Answer' })).toContainText('Cancelled before');

    await ui.panel('Tools');
    await page.getByPlaceholder('Filter tools').fill('wai');
    await page.keyboard.press('Enter');
    await ui.button('Run').click();
    await choose('Cancel wait');
    await expect(ui.result).toContainText('Cancelled');
    await choose('greeting');
    await expect(ui.result).toContainText('Hello there');

    await ui.field('Filter history').fill('method:resources/read');
    await page.keyboard.press('Enter');
    await expect(ui.detail).toContainText('test://greeting');
    await ui.button('Ping').click();
    await expect(ui.button('Ping')).toContainText('ms');
    await ui.panel('Client');
    await ui.field('Version to ask for').selectOption('2025-06-18');
    await expect(page.getByText('2025-06-18 is in use.')).toBeVisible();
    await expect(ui.button('Ping')).toHaveText('Ping');
  },
);

test(
  'a filled template is subscribed to, an update keeps the view, and its trace sends nothing',
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    await inspect([testServer('updates.js')]);
    await ui.run('link');
    await ui.panel('Resources');
    await ui.pick('note');
    await expect(ui.button('Subscribe')).toBeDisabled();
    await ui.field('id').fill('7');
    await ui.button('Run').click();
    await ui.button('Subscribe').click();
    await expect(ui.rows(/resources\/subscribe.*ok/)).toHaveCount(1);
    const text = ui.result.locator('pre');
    await text.focus();
    await text.evaluate((element) => element.scrollTo(0, 500));
    for (const revision of [1, 2]) {
      await ui.button('Ping').dispatchEvent('click');
      await expect(text).toContainText(`test://notes/7 revision ${revision}`);
    }
    await expect(text).toBeFocused();
    await expect(text).toHaveJSProperty('scrollTop', 500);
    await ui.field('id').fill('8');
    await ui.button('Unsubscribe from test://notes/7').click();
    await expect(ui.rows(/resources\/unsubscribe.*ok/)).toHaveCount(1);

    const address = page.url();
    await page.getByRole('button', { name: /^Servers:/ }).click();
    await page.getByRole('menuitem', { name: 'Close this server' }).click();
    await expect(ui.button('Try the demo')).toBeVisible();
    await page.goto(address);
    await ui.button('Show it from its trace').click();
    await ui.panel('Tools');
    await ui.result.getByRole('button', { name: 'test://notes/9' }).click();
    await expect(ui.result).toContainText('The trace has no calls to this item.');
    await expect(ui.button('Subscribe')).toHaveCount(0);
    await expect(ui.button('Dismiss')).toHaveCount(0);
  },
);
