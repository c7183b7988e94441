import { sdkServer } from '../support/paths';
import { expectAccessibleInBothThemes } from './accessible';
import { expect, faulty, test } from './fixtures';

test(
  'axe finds no violation in the workbench, light or dark',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open(['--demo']);
    await ui.pick('create_order');
    await ui.button('Fill example').click();
    await expect(ui.field('customer')).toHaveValue('小明');
    await ui.button('Run').click();
    await ui.rows('tools/call').click();
    await expect(ui.result).toContainText('"total"');
    await expectAccessibleInBothThemes(page);

    await ui.panel('Server');
    await ui.tab('Server output').click();
    await expect(page.getByRole('log')).toContainText('stored');
    await expectAccessibleInBothThemes(page);

    await open([sdkServer('interactive-legacy')]);
    await ui.run('ask_form');
    await ui.panel('Client');
    await ui.tab('Logs').click();
    await expect(ui.field('reason')).toBeVisible();
    await expectAccessibleInBothThemes(page);
  },
);

test(
  'axe finds no violation in the debugger, light or dark',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open(['examples/planted-faults/server.ts']);
    await ui.run('quote_price');
    await ui.tab('Model view').click();
    await ui.problemsTab.click();
    await ui.problem('output-schema-mismatch').getByRole('button', { name: /total/ }).click();
    await expect(ui.detail).toContainText('"total"');
    await expectAccessibleInBothThemes(page);

    await ui.button('Edit and resend').click();
    await ui.button('Send').click();
    await expect(page.getByRole('region', { name: 'Answer' })).toContainText('"total"');
    await expectAccessibleInBothThemes(page);
    await ui.button('Search').click();
    await expect(page.getByRole('dialog')).toContainText('restock');
    await expectAccessibleInBothThemes(page);

    await open(faulty('dies-at-start'));
    await expect(ui.status).toHaveText('Failed');
    await expectAccessibleInBothThemes(page);
  },
);
