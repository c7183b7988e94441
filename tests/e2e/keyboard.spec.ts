import { testServer } from '../support/paths';
import { expect, test } from './fixtures';

test('a tool is found, run and read in History with the keyboard alone', async ({
  page,
  inspect,
  ui,
}) => {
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
  await inspect([testServer('legacy.ts')]);
  await expect(ui.status).toHaveText('Connected');
  await choose('client', /^Client/);
  await choose('add', /^add/);
  await expect(ui.field('a')).toBeFocused();
  await keyboard.type('20');
  while (!(await ui.field('b').evaluate((input) => input === document.activeElement)))
    await keyboard.press('Tab');
  await keyboard.type('22');
  await keyboard.press('Control+Enter');
  await expect(ui.result).toContainText('42');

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
});
