import { join } from 'node:path';
import { ROOT } from '../support/paths';
import { expect, test } from './fixtures';

test(
  "an opened trace shows a model's exchange exactly, and links it to its call",
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    await inspect([join(ROOT, 'tests/formats/trace-v1-chat.jsonl')]);
    await ui.rows('tools/call').click();
    await ui.detail.getByRole('button', { name: 'model scripted' }).click();
    await expect(ui.detail).toContainText(
      /工具叫 choose_lunch。.*\{"flavour":"麻辣"\}.*Tokens in100/,
    );
    await page.reload();
    await ui.tab('Raw', ui.detail).click();
    await expect(ui.detail).toContainText(/"stream":true.*data: \[DONE\]/s);
    await ui.tab('HTTP', ui.detail).click();
    await expect(ui.detail).toContainText(
      /POST http.*\/chat\/completions.*authorization.*HTTP 200/,
    );
    await ui.tab('Request', ui.detail).click();
    await expect(ui.detail.getByRole('tree')).toContainText('我有点饿');
    await ui.detail.getByRole('button', { name: 'tools/call choose_lunch' }).click();
    await expect(ui.detail).toContainText('Asked for by');

    await ui.rows(/model.*problem/).click();
    await ui.tab('Response', ui.detail).click();
    await expect(ui.detail).toContainText('There is no tool "lunch".');
    await ui.button('More for this row').click();
    await page.getByRole('menuitem', { name: /^Compare/ }).click();
    await ui.rows('今天中午').click();
    await expect(ui.detail).toContainText(/response.*lunch \{\}.*今天中午/s);
  },
);
