import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeProjectWith, ROOT } from '../support/paths';
import { expect, faulty, test } from './fixtures';

test(
  'the planted faults are each named, and go as they are fixed',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const source = readFileSync(join(ROOT, 'examples/planted-faults/server.ts'), 'utf8');
    const cwd = nodeProjectWith({ 'server.ts': source }, defer);
    await inspect(['server.ts'], { cwd, watch: true });
    await ui.problemsTab.click();

    let saves = 0;
    const fix = async (rule: string, hint: string, from: string, to: string, tool?: string) => {
      if (tool) await ui.run(tool);
      await expect(ui.problem(rule)).toContainText(hint);
      const file = join(cwd, 'server.ts');
      writeFileSync(
        file,
        readFileSync(file, 'utf8')
          .replace(from, to)
          .replace(/'1\.0\.\d'/, `'1.0.${++saves}'`),
      );
      await expect(page.getByRole('banner')).toContainText(`1.0.${saves}`);
      await expect(ui.status).toHaveText('Connected');
      await expect(ui.problem(rule)).toBeHidden();
    };
    await fix('stray-stdout', 'console.error', 'console.log', 'console.error');
    await fix('required-not-property', '"boxes"', "['boxs']", "['boxes']");
    await fix('host-name-characters', 'OpenAI', 'shop.logo', 'shop_logo');
    await fix('no-description', 'restock', "'restock',", "'restock', description: 'Restocks.',");
    await fix('host-array-items', 'teas', "'array'", "'array', items: { type: 'string' }");
    await fix('output-schema-mismatch', '/total', '.toFixed(2)', '', 'quote_price');
    await fix('mime-mismatch', 'image/png', 'image/jpeg', 'image/png', 'shop_logo');
    await fix('glued-output', 'Restocking...', 'process.stdout', 'process.stderr', 'restock');

    for (const tool of ['quote_price', 'shop_logo', 'restock']) {
      await ui.run(tool);
      await expect(ui.result).toContainText(/Run 2 of 2/);
      await expect(ui.result).toContainText(/^Resultok/);
    }
    await expect(page.getByText('No problems have been found')).toBeVisible();
  },
);

test('a click on a problem goes to its tool and to the place in the message', async ({
  page,
  open,
  ui,
}) => {
  await open(['examples/planted-faults/server.ts']);
  await ui.problemsTab.click();
  await ui
    .problem('host-array-items')
    .getByRole('button', { name: /^restock/ })
    .click();
  await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toHaveText(
    /^restock/,
  );
  await expect(ui.detail.getByText('"teas"')).toBeInViewport();

  await ui.problem('stray-stdout').getByRole('button', { name: 'Show in History' }).click();
  await expect(ui.history.getByRole('row')).toHaveText([/^Time/, /The tea shop is open/]);
});

test('an unknown id and a second response are kept, and each is named', async ({ open, ui }) => {
  await open(faulty('odd-ids'));
  await ui.run('go');
  await expect(ui.result).toContainText('done');
  await expect(ui.rowWithCell('999')).toContainText('problem');
  await ui.problemsTab.click();
  await expect(ui.problem('unknown-id')).toContainText('999');
  await expect(ui.problem('repeated-response')).toContainText('was already answered');
});

test(
  'a silenced rule stays silent through a restart, until it is unsilenced',
  { tag: '@extended' },
  async ({ inspect, ui }) => {
    await inspect(faulty('booting'));
    await ui.problemsTab.click();
    await ui.problem('stray-stdout').getByRole('button', { name: 'Silence' }).click();
    await expect(ui.problem('stray-stdout')).toBeHidden();
    await ui.button('Restart').click();
    await ui.tab('History').click();
    await expect(ui.rows(/stdout.*booting/)).toHaveCount(2);
    await expect(ui.rows('log to stderr')).toHaveCount(0);
    await ui.problemsTab.click();
    await ui.button('Unsilence stray-stdout').click();
    await expect(ui.problem('stray-stdout')).toContainText('booting');
  },
);
