import { sdkServer } from '../support/paths';
import { expect, test, toolWith } from './fixtures';

test(
  'a tool is found, run and read in History with the keyboard alone',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    const { keyboard } = page;
    const choose = async (query: string, option: RegExp) => {
      await keyboard.press('Control+k');
      const palette = page.getByRole('dialog', { name: 'Command palette' });
      await expect(palette.getByRole('combobox')).toBeFocused();
      await keyboard.type(query);
      await expect(palette.getByRole('option', { selected: true })).toHaveText(option);
      await keyboard.press('Enter');
      await expect(palette).toBeHidden();
    };
    await open([sdkServer('legacy')]);
    await expect(ui.status).toHaveText('Connected');
    await choose('client', /^Client/);
    await choose('add', /^add/);
    await expect(ui.field('a')).toBeFocused();
    await keyboard.type('20');
    while (!(await ui.field('b').evaluate((input) => input === document.activeElement)))
      await keyboard.press('Tab');
    await keyboard.type('22');
    await keyboard.press('Control+Enter');
    await expect(ui.result.locator('pre')).toHaveText('42');

    await choose('filter', /^Filter history/);
    await expect(ui.field('Filter history')).toBeFocused();
    await keyboard.type('name:add');
    await expect(ui.history.getByRole('row')).toHaveCount(2);
    while (!(await ui.history.evaluate((grid) => grid === document.activeElement)))
      await keyboard.press('Tab');
    await keyboard.press('End');
    await expect(ui.detail).toContainText('"b": 22');

    await choose('disconnect', /^Disconnect/);
    await expect(ui.status).toHaveText('Disconnected');
  },
);

test('Ctrl+Enter runs what the form shows, wherever the focus is, but for a link', async ({
  page,
  inspectCanned,
  ui,
}) => {
  await inspectCanned(toolWith({ meta: { type: 'object' } }));
  await ui.pick('go');
  await page.keyboard.press('Control+Enter');
  await expect(ui.rows('tools/call')).toHaveCount(1);
  await ui.field('New key of meta').fill('half typed');
  await page.keyboard.press('Meta+Enter');
  await expect(ui.rows('tools/call')).toHaveCount(2);
  await expect(ui.field('New key of meta')).toHaveValue('half typed');
  await page.getByRole('link', { name: /^Console/ }).press('Control+Enter');
  await expect(page.getByRole('heading', { name: 'Console' })).toBeVisible();
  await expect(ui.rows('tools/call')).toHaveCount(2);
});

test.describe('on a Mac', () => {
  test.use({ userAgent: 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)' });

  test("the shortcuts are shown with ⌘, and the editor's Ctrl+K is its own", async ({
    page,
    inspectCanned,
    ui,
  }) => {
    await page.addInitScript(() =>
      Object.defineProperty(navigator, 'platform', { value: 'MacIntel' }),
    );
    await inspectCanned(toolWith({}));
    await expect(ui.button('Search')).toContainText('⌘ K');
    await expect(ui.button('Run')).toContainText('⌘ ↵');
    await ui.tab('JSON').click();
    await ui.editor.press('Control+k');
    await expect(ui.editor).toHaveText('');
    await expect(page.getByRole('dialog')).toBeHidden();
    await ui.editor.press('Meta+k');
    await expect(page.getByRole('dialog', { name: 'Command palette' })).toBeVisible();
  });
});

test(
  'a dialog gives the focus back when one of its buttons closes it',
  { tag: '@extended' },
  async ({ open, ui }) => {
    await open(['--demo']);
    await ui.run('stock_report');
    await ui.button('Save as check').click();
    await ui.button('Close').click();
    await expect(ui.button('Save as check')).toBeFocused();
    await ui.exported('The whole trace');
    await expect(ui.button('Export')).toBeFocused();

    await open([sdkServer('interactive-legacy')]);
    await ui.run('ask_form');
    await ui.button('Decline').click();
    await expect(ui.button('Run')).toBeFocused();
  },
);
