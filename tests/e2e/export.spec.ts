import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { protectedServer } from '../support/authorization-server';
import { runCli } from '../support/cli';
import { CLI, projectWith, testServer } from '../support/paths';
import { expectAccessible } from './accessible';
import { expect, test } from './fixtures';

test(
  'a password input is left out of a config, and out of an export after a restart',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const env = { PLAIN: '${input:word}', MYSQL_PASS: 'my-pass-1', REGION: 'north' };
    const config = {
      inputs: [{ id: 'word', type: 'promptString', password: true }],
      servers: { echo: { command: process.execPath, args: [testServer('tells-secrets.js')], env } },
    };
    const cwd = projectWith({ '.vscode/mcp.json': JSON.stringify(config) }, defer);
    const first = await inspect(['.vscode/mcp.json', '--input', 'word=typed-in-42'], { cwd });
    await ui.pick('login');
    await ui.field('pwd').fill('hunter2');
    await ui.button('Run').click();
    await expect(ui.result).toContainText('typed-in-42');

    await ui.panel('Server');
    await ui.button('Copy as config…').click();
    const entry = ui.question.locator('pre');
    await expect(entry).toContainText('north');
    await expect(entry).not.toContainText(/typed-in|my-pass/);
    await ui.field('Variable MYSQL_PASS').uncheck();
    await ui.field('Variable REGION').check();
    await expect(entry).not.toContainText('north');
    await expect(entry).toContainText('my-pass-1');
    await first.stop();

    await inspect([first.tracePath()], { home: first.home });
    await ui.button('Export').click();
    await page.getByRole('menuitem', { name: 'The whole trace' }).click();
    const secrets = page.getByRole('list', { name: 'Secrets' });
    await expect(secrets).toContainText(/typed-in-42a password input/);
    await secrets.getByRole('checkbox', { name: /^my-pass-1/ }).uncheck();
    await ui.field('Another value to mask').fill('north');
    await page.keyboard.press('Enter');
    await expect(secrets).toContainText('northadded by you · 1 place');
    await expectAccessible(page);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      ui.button('Save').click(),
    ]);
    const path = join(cwd, 'shared.jsonl');
    await download.saveAs(path);
    expect(readFileSync(path, 'utf8')).not.toMatch(/typed-in|hunter2|north/);
    expect(readFileSync(join(first.home, 'fingerprints.jsonl'), 'utf8')).not.toContain('typed-in');

    const mock = ['--', process.execPath, CLI, 'mock', path];
    const { stdout } = await runCli(['call', 'login', 'pwd=hunter2', ...mock], defer);
    expect(stdout).toBe('*** my-pass-1 *** ***\n');
  },
);

test(
  'a sign-in can be cancelled, and its callback is then refused',
  { tag: '@extended' },
  async ({ page, context, inspect, ui, defer }) => {
    const server = await protectedServer(defer);
    await inspect([server.url]);
    const [tab] = await Promise.all([context.waitForEvent('page'), ui.button('Sign in').click()]);
    await ui.button('Cancel sign-in').click();
    await expect(page.getByText('Waiting for you to sign in')).toBeHidden();
    await tab.getByRole('link', { name: 'Allow' }).click();
    await expect(tab.getByText('No sign-in is waiting')).toBeVisible();
    await tab.close();
  },
);
