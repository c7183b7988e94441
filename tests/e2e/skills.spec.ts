import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/paths';
import { planted } from '../support/skills';
import { expect, test } from './fixtures';

test('a skill is read when opened, verified on request, and shown again from its trace', async ({
  page,
  open,
  inspect,
  ui,
  defer,
}) => {
  const { traceText } = await open(planted('crlf'));
  await ui.panel('Skills');
  await expect(ui.button('Read')).toBeVisible();
  expect(traceText()).not.toContain('resources/read');

  await ui.pick('refunds');
  const instructions = page.getByRole('article', { name: 'Instructions' });
  await expect(instructions.getByRole('heading', { name: 'Refunds' })).toBeVisible();
  await expect(instructions).toContainText('<img src=x');
  await expect(page.getByText('not fully read', { exact: true })).toBeVisible();
  await ui.tab('Front matter').click();
  await expect(page.getByRole('tree', { name: 'Front matter' })).toContainText('处理退款');

  await ui.button('Verify').click();
  await expect(page.getByRole('alert').filter({ hasText: 'with CRLF line ends' })).toBeVisible();
  await expect(ui.options('Skills')).toContainText('failed');

  await ui.field('Get a skill by its URI').fill('skill://secret/SKILL.md');
  await page.keyboard.press('Enter');
  await expect(page.getByText('not listed', { exact: true })).toBeVisible();
  await ui.button('Verify all').click();
  await expect(page.getByText('1 verified, 1 failed')).toBeVisible();

  await expect.poll(traceText).toContain('no-such-skill');
  const trace = join(scratchFolder(defer), 'skills.jsonl');
  writeFileSync(trace, traceText());
  await inspect([trace]);
  await ui.panel('Skills');
  await expect(ui.options('Skills')).toHaveText([/failed/, /verified/]);
  await ui.tab('Files 2').click();
  await page.getByRole('button', { name: /^docs\/guide.md.*does not match/ }).click();
  await expect(page.getByText('Be kind.')).toBeVisible();
  await expect(ui.button('Verify')).toHaveCount(0);
});

test('a server that does not declare skills has no Skills panel', async ({ page, open }) => {
  await open(planted('undeclared'));
  await expect(page.getByRole('link', { name: /^Resources/ })).toBeVisible();
  await expect(page.getByRole('link', { name: /^Skills/ })).toHaveCount(0);
});
