import { sdkServer } from '../support/paths';
import { expect, test } from './fixtures';

test.beforeEach(async ({ open, ui }) => {
  await open([sdkServer('legacy')]);
  await ui.pick('add');
  await ui.field('a').fill('1');
  for (const b of ['2', '4000']) {
    await ui.field('b').fill(b);
    await ui.button('Run').click();
    await expect(ui.result.locator('pre')).toHaveText(String(1 + Number(b)));
  }
  await expect(ui.rows(/tools\/call.*ok/)).toHaveCount(2);
});

test('the filter completes its operators, searches bodies, and names a mistake', async ({
  page,
  ui,
}) => {
  const filter = ui.field('Filter history');
  await filter.pressSequentially('meth');
  await page.getByRole('option', { name: /^method:/ }).click();
  await filter.pressSequentially('tools/call');
  await expect(filter).toHaveValue('method:tools/call');
  await expect(ui.history.getByRole('row')).toHaveCount(3);
  await filter.pressSequentially(' -4001');
  await expect(ui.history.getByRole('row')).toHaveCount(2);
  await filter.fill('status:eror ');
  await expect(page.getByText('Did you mean error?')).toBeVisible();
  await filter.fill('problem:stray-stdot ');
  await expect(page.getByText('Did you mean stray-stdout?')).toBeVisible();
});

test(
  "the filter's suggestions take only the keys that are theirs",
  { tag: '@extended' },
  async ({ page, ui }) => {
    const filter = page.getByRole('searchbox', { name: 'Filter history' });
    const options = ui.options('Suggestions');
    const highlighted = options.and(page.getByRole('option', { selected: true }));
    await filter.pressSequentially('status:');
    await options.first().hover();
    await filter.press('Enter');
    await filter.press('Home');
    await expect(filter).toHaveJSProperty('selectionStart', 0);
    await expect(highlighted).toHaveCount(0);

    await filter.press('ArrowUp');
    await expect(options.last()).toHaveAttribute('aria-selected', 'true');
    await filter.press('ArrowDown');
    await expect(filter).toHaveAttribute(
      'aria-activedescendant',
      await options.first().getAttribute('id'),
    );
    for (const composing of [{ isComposing: true }, { keyCode: 229 }])
      for (const key of ['ArrowDown', 'Enter', 'Escape'])
        await filter.dispatchEvent('keydown', { key, ...composing });
    await expect(options.first()).toHaveAttribute('aria-selected', 'true');

    for (const key of ['Escape', 'Tab']) {
      await filter.press(key);
      await expect(options).toHaveCount(0);
      await expect(filter).toHaveValue('status:');
      await filter.press('ArrowDown');
      await filter.press('ArrowDown');
    }
    const first = (await options.first().innerText()).trim();
    await filter.press('Enter');
    await expect(filter).toHaveValue(`status:${first} `);
    await filter.press('ArrowDown');
    await filter.press('m');
    await expect(highlighted).toHaveCount(0);
  },
);

test(
  'the arrow keys go on from the selected row, whatever was shown meanwhile',
  { tag: '@extended' },
  async ({ ui }) => {
    const selected = ui.history.getByRole('row', { selected: true });
    const filter = ui.field('Filter history');
    await filter.fill('method:tools/list');
    await expect(ui.history.getByRole('row')).toHaveCount(2);
    await ui.rows('tools/list').click();
    await filter.fill('method:tools/');
    await ui.tab('Logs').click();
    await ui.tab('History').click();
    await expect(selected).toContainText('tools/list');
    await ui.history.press('ArrowDown');
    await expect(ui.rows('tools/call').first()).toHaveAttribute('aria-selected', 'true');

    await filter.fill('method:tools/list,initialize');
    await expect(ui.rows('tools/call')).toHaveCount(0);
    await ui.history.press('ArrowUp');
    await expect(selected).toContainText('tools/list');
  },
);

test('two exchanges are compared', { tag: '@extended' }, async ({ page, ui }) => {
  await ui.rows('tools/call').first().click();
  await ui.button('More for this row').click();
  await page.getByRole('menuitem', { name: 'Compare with another row' }).click();
  await ui.rows('tools/call').last().click();
  await expect(ui.detail.getByRole('deletion').first()).toContainText('"b": 2');
  await expect(ui.detail.getByRole('insertion').first()).toContainText('"b": 4000');
});

test('a request is edited and sent again', async ({ page, ui }) => {
  await ui.rows('tools/call').last().click();
  await ui.button('Edit and resend').click();
  const editor = page.getByRole('textbox', { name: 'Message to send' });
  await expect(editor).toContainText('"b": 4000');
  await expect(editor).toBeFocused();
  await editor.fill((await editor.innerText()).replace('4000', '7776'));
  await ui.button('Send').click();
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('7777');
  await expect(ui.rows('tools/call')).toHaveCount(3);
});

test(
  'each resend of a request has a progress token of its own',
  { tag: '@extended' },
  async ({ page, ui }) => {
    await ui.rows('tools/call').last().click();
    await ui.button('Edit and resend').click();
    const editor = page.getByRole('textbox', { name: 'Message to send' });
    await expect(editor).toContainText(/"progressToken": "console-\d+"/);
    const { id, params } = JSON.parse(await editor.innerText());
    const token = `"progressToken": "${params._meta.progressToken}"`;
    await ui.button('Send').click();
    await expect(editor).not.toContainText(`"${id}"`);
    await expect(editor).not.toContainText(token);
    await expect(editor).toContainText(/"progressToken": "console-\d+"/);
  },
);

test(
  'a call is copied from the form and from its row',
  { tag: '@extended' },
  async ({ page, context, ui }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await ui.button('Copy as').click();
    await page.getByRole('menuitem', { name: 'Python' }).click();
    await expect.poll(clipboard).toMatch(/call_tool\(\s*"add".*"b": 4000/s);

    await ui.rows('tools/call').first().click();
    await ui.button('More for this row').click();
    await page.getByRole('menuitem', { name: 'Copy as JSON-RPC' }).click();
    await expect.poll(clipboard).toContain('"arguments":{"a":1,"b":2}');
  },
);
