import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { projectWith, sdkServer } from '../support/paths';
import { expectAccessible } from './accessible';
import { expect, test } from './fixtures';

const TARGET = 'Command, file or URL';
const ENVIRONMENT = 'Environment, one variable per line';

const savedIn = (home: string) =>
  JSON.parse(readFileSync(join(home, 'servers.json'), 'utf8')).mcpServers;
const switcherOf = (page: Page) => page.getByRole('button', { name: /^Servers:/ });

async function choose(page: Page, name: string) {
  await switcherOf(page).click();
  await page.getByRole('menuitem', { name }).click();
}

test(
  'an edit to a saved server is saved or shown as unsaved, and outlasts a restart',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const mcpServers = { 天气: { file: sdkServer('legacy'), env: { COLOR: 'red' } } };
    const home = projectWith({ 'servers.json': JSON.stringify({ mcpServers }) }, defer);
    const switcher = switcherOf(page);
    const environment = page.getByRole('textbox', { name: ENVIRONMENT });
    const first = await inspect([], { home });
    await page.getByRole('button', { name: /^天气/ }).dblclick();
    await expect(ui.status).toHaveText('Connected');
    await expect(switcher).toContainText('天气');

    await choose(page, 'Edit or save this server');
    await environment.fill('COLOR=green');
    await expect(page.getByText('Unsaved changes')).toBeVisible();
    await expectAccessible(page);
    await ui.button('Connect without saving').click();
    await page.reload();
    await expect(switcher).toContainText('unsaved');
    expect(savedIn(home).天气.env).toEqual({ COLOR: 'red' });
    await choose(page, 'Save changes');
    await expect(switcher).not.toContainText('unsaved');
    expect(savedIn(home).天气.env).toEqual({ COLOR: 'green' });

    await choose(page, 'Edit or save this server');
    await environment.fill('COLOR=teal');
    await ui.field('Save as').fill('weather');
    await expect(page.getByText('Saving renames “天气”')).toBeVisible();
    await ui.button('Connect').click();
    await expect(switcher).toContainText('weather');
    await first.stop();

    await inspect([], { home });
    await expect(ui.button('Forget')).toHaveCount(1);
    await page.getByRole('button', { name: /^weather/ }).click();
    await ui.pick('variable');
    await ui.field('name').fill('COLOR');
    await ui.button('Run').click();
    await expect(ui.result).toContainText('teal');
  },
);

test(
  'an edit by hand is replaced only if the user agrees',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const fileWith = (env: object) => JSON.stringify({ mcpServers: { a: { demo: true, env } } });
    const home = projectWith({ 'servers.json': fileWith({}) }, defer);
    await inspect(['a'], { home });
    await expect(ui.status).toHaveText('Connected');
    await choose(page, 'Edit or save this server');
    writeFileSync(join(home, 'servers.json'), fileWith({ BY: 'hand' }));
    await ui.button('Connect').click();
    await expect(page.getByText('“a” was kept as it is')).toBeVisible();
    expect(savedIn(home).a.env).toEqual({ BY: 'hand' });
    page.once('dialog', (dialog) => dialog.accept());
    await ui.button('Connect').click();
    await expect.poll(() => savedIn(home).a.env).toBeUndefined();
  },
);

test(
  'a saved server is not replaced unasked, opens once, and is managed from its switcher',
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    const { home, traceText } = await inspect([]);
    await ui.field(TARGET).fill('--demo');
    await ui.field('Save as').fill('first');
    await ui.button('Save').click();
    await expect(ui.button('Saved')).toBeVisible();
    await ui.field(TARGET).fill('other.ts');
    await ui.field(TARGET).press('Enter');
    await expect(page.getByText('“first” was kept as it is')).toBeVisible();
    await ui.field('Save as').fill('second');
    await ui.button('Save').click();
    await expect(ui.button('Forget')).toHaveCount(2);
    expect(savedIn(home)).toMatchObject({ first: { demo: true }, second: { file: 'other.ts' } });

    await page.getByRole('button', { name: /^first/ }).click();
    await expect(ui.status).toHaveText('Connected');
    await choose(page, 'Add a server');
    await page.getByRole('button', { name: /^first open/ }).click();
    await expect(ui.status).toHaveText('Connected');
    expect(traceText().match(/"phase":"start"/g)).toHaveLength(1);

    page.once('dialog', (dialog) => dialog.accept('renamed'));
    await choose(page, 'Rename this server');
    await expect(switcherOf(page)).toContainText('renamed');
    await choose(page, 'Duplicate this server');
    await expect(page.getByText('Saved a copy as “renamed copy”')).toBeVisible();
    page.once('dialog', (dialog) => dialog.accept());
    await choose(page, 'Forget this server');
    await expect(switcherOf(page)).not.toContainText('renamed');
    expect(Object.keys(savedIn(home))).toEqual(['second', 'renamed copy']);
  },
);
