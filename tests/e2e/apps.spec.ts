import { scriptedModel } from '../support/scripted-model';
import { expect, test } from './fixtures';

const VIEW = 'iframe[title="App view"]';

test('a view runs beside its result, follows the controls, and is all in History', async ({
  page,
  open,
  ui,
}) => {
  await open(['--demo']);
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(ui.options('Tools').filter({ hasText: /^restock/ })).toContainText('app only');
  await ui.run('stock_app');
  const view = ui.result.frameLocator(VIEW);
  await expect(view.getByText('TEA-01: 42')).toBeVisible();
  await expect(ui.tab('Content', ui.result)).toBeVisible();

  await view.getByRole('button', { name: 'Restock TEA-01' }).click();
  await expect(view.getByText('TEA-01: 52')).toBeVisible();
  await view.getByRole('button', { name: 'Ask the model' }).click();
  await expect(page.getByRole('list', { name: 'From the view' })).toContainText(
    'What should I order next?',
  );

  await page.getByLabel('View locale').selectOption('zh-CN');
  await page.getByLabel('View theme').selectOption('dark');
  await page.getByLabel('View size').selectOption('Phone');
  await expect(view.getByRole('heading')).toHaveText('库存');
  await expect(view.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(page.locator(VIEW)).toHaveCSS('width', '375px');
  await page.getByLabel('View size').selectOption('Fit');
  await page.getByLabel('Display mode').selectOption('fullscreen');
  await expect(page.locator(VIEW)).toHaveCSS('width', '1440px');
  await expect(view.getByText('TEA-01: 52')).toBeVisible();
  await page.getByLabel('Display mode').selectOption('inline');

  await ui.button('Edit result').click();
  const edited = '{"content":[],"structuredContent":{"items":[{"sku":"茶","stock":7}]}}';
  await page.getByRole('textbox', { name: 'Result as JSON' }).fill(edited);
  await ui.button('Give to the view').click();
  await expect(view.getByText('茶: 7')).toBeVisible();

  await ui.button('Restart').click();
  const filter = page.getByPlaceholder(/^Filter: text/);
  await filter.fill('method:ui/initialize');
  await expect(ui.rows('ui/initialize')).toHaveCount(2);
  await expect(view.getByText('茶: 7')).toBeVisible();
  await filter.fill('method:ui/resource-teardown');
  await expect(ui.rows('ui/resource-teardown')).toHaveCount(1);
  await filter.fill('method:tools/call');
  await expect(ui.rows('tools/call')).toContainText(['stock_app', 'restock', 'restock']);
  await ui.rows('tools/call').last().click();
  await ui.detail.getByRole('button', { name: 'the view’s tools/call restock' }).click();
  await expect(ui.detail).toContainText('Led to');
});

test(
  'in Chat, a view is shown in its turn, and its own tool is kept from the model',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const model = await scriptedModel(defer, { calls: [['stock_app', '{}']] }, { text: 'There.' });
    await inspect([...model.flags, '--demo']);
    await ui.panel('Chat');
    const box = page.getByRole('textbox', { name: 'Chat message' });
    await box.fill('Stock?');
    await ui.button('Send').click();
    await ui.button('Allow').click();
    const view = page.getByRole('log').frameLocator(VIEW);
    await expect(view.getByText('TEA-01: 42')).toBeVisible();
    await view.getByRole('button', { name: 'Ask the model' }).click();
    await expect(box).toHaveValue('What should I order next?');
    const offered = model.requests[0].body.tools.map((tool) => tool.function.name);
    expect(offered).toContain('stock_app');
    expect(offered).not.toContain('restock');
  },
);
