import { join } from 'node:path';
import { projectWith } from '../support/paths';
import { expect, test } from './fixtures';

test(
  'Enter reads a template, and its variables come back from an earlier run and from a trace',
  { tag: '@extended' },
  async ({ page, open, ui, defer, inspect }) => {
    const { traceText } = await open(['--demo']);
    await ui.panel('Resources');
    await ui.options('Resources').filter({ hasText: 'template' }).first().click();
    await ui.field('id').fill('100');
    await expect(page.getByRole('listbox', { name: 'Suggestions' })).toBeVisible();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(ui.field('id')).toHaveValue('1001');
    await page.keyboard.press('Enter');
    await expect(ui.result).toContainText('orders://order/1001');
    await expect(ui.rows('resources/read')).toHaveCount(1);
    await ui.button('Clear').click();
    await ui.button('Restore arguments').click();
    await expect(ui.field('id')).toHaveValue('1001');

    await inspect([join(projectWith({ 'trace.jsonl': traceText() }, defer), 'trace.jsonl')]);
    await ui.panel('Resources');
    await ui.options('Resources').filter({ hasText: 'template' }).first().click();
    await expect(ui.field('id')).toHaveValue('1001');
    await ui.panel('Tools');
    await ui.rows('resources/read').click();
    await ui.button('Open in form').click();
    await expect(ui.result).toContainText('orders://order/1001');
    await expect(ui.field('id')).toHaveValue('1001');
  },
);
