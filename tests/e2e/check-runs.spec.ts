import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { runCli } from '../support/cli';
import { projectWith, scratchFolder, sdkServer, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';
import { expectAccessible } from './accessible';
import { expect, test } from './fixtures';

const FILE = 'mcp-inspect.checks.json';
const call = (name: string, tool = 'go') => ({
  name,
  method: 'tools/call',
  params: { name: tool },
});
const checksFile = (...checks: object[]) => ({ [FILE]: JSON.stringify({ version: 1, checks }) });
const verdictIn = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const lastLine = ({ stdout }) => stdout.trim().split('\n').at(-1);

for (const [mode, statuses] of [
  ['dies-after-answer', [/^a passed/, /^b failed/, /^c skipped/]],
  ['prints-at-exit', [/^a passed/, /^b passed/, /^c passed/]],
] as const) {
  test(`the page and check give one verdict on a server that ${mode}`, async ({
    page,
    inspect,
    ui,
    defer,
  }) => {
    const cwd = projectWith(checksFile(call('a'), call('b'), call('c')), defer);
    const server = [testServer('late-faults.js'), mode];
    await inspect(server, { cwd });
    await ui.panel('Checks');
    await ui.button('Run all').click();
    const summary = lastLine(await runCli(['check', '--', 'node', ...server], defer, { cwd }));
    expect(summary).toMatch(/^Failed/);
    await expect(verdictIn(page)).toContainText(summary);
    await expect(ui.status).toHaveText('Connected');
    await page.reload();
    await expect(verdictIn(page)).toContainText(summary);
    await expect(ui.options('Checks')).toHaveText([...statuses]);
  });
}

test(
  'a failure of the server stays while single checks pass',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cwd = projectWith(checksFile({ ...call('a'), expect: { contains: 'never' } }), defer);
    await inspect([testServer('late-faults.js'), 'prints-at-exit'], { cwd });
    await ui.panel('Checks');
    await ui.button('Run all').click();
    await expect(verdictIn(page).getByRole('group')).toHaveText([/adding/]);
    await page.getByRole('textbox', { name: 'Check as JSON' }).fill(JSON.stringify(call('a')));
    await ui.button('Save').click();
    await expect(verdictIn(page)).toContainText('The checks have changed');
    await ui.button('Run').click();
    await expect(ui.options('Checks')).toHaveText([/^a passed/]);
    await expect(verdictIn(page)).toContainText(/The last Run all failed.*adding/);
    await expect(page.getByText('1 passed')).toHaveCount(0);
  },
);

test('no pass outlives its server', { tag: '@extended' }, async ({ page, inspect, ui, defer }) => {
  const source = `import(${JSON.stringify(new URL('../servers/faulty.js', import.meta.url))});`;
  const ping = { name: 'a', method: 'ping' };
  const cwd = projectWith({ ...checksFile(ping), 'server.mjs': source }, defer);
  await inspect(['--', 'node', 'server.mjs', 'pages'], { cwd });
  await ui.panel('Checks');
  await ui.button('Run all').click();
  await expect(verdictIn(page)).toContainText('Passed');

  writeFileSync(join(cwd, 'server.mjs'), 'throw new Error("broken");');
  await ui.button('Restart').click();
  await expect(ui.status).toHaveText('Failed');
  await expect(ui.options('Checks')).toHaveText([/^a outdated/]);
  await expect(page.getByRole('main')).not.toContainText(/passed/i);
  await ui.button('Run all').click();
  await expect(verdictIn(page)).toContainText('Failed: 1 failed, 1 skipped');
  await expectAccessible(page);
});

test(
  'a running check is cancelled, and a double-click saves once',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cwd = projectWith(checksFile(call('hangs', 'halfway'), call('next', 'meta')), defer);
    await inspect([sdkServer('interactive-legacy')], { cwd });
    await ui.panel('Checks');
    await ui.button('Run all').click();
    await expect(ui.rows('halfway')).toHaveCount(1);
    await page.reload();
    await ui.button('Cancel').click();
    await expect(verdictIn(page)).toContainText('Cancelled.');
    await expect(ui.options('Checks')).toHaveText([/^hangs skipped/, /^next +tools/]);
    await expect(ui.rows('halfway')).toContainText('cancelled');

    await ui.button('New check').click();
    await page.getByRole('textbox', { name: 'Check as JSON' }).fill(JSON.stringify(call('new')));
    await ui.button('Save').dblclick();
    await expect(ui.options('Checks')).toHaveText([/^hangs/, /^next/, /^new/]);
    await expect(page.getByText('Give this one another name')).toHaveCount(0);
  },
);

test(
  'a workflow saved from calls passes after a restart of the inspector',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    test.skip(!hasPython, NO_PYTHON);
    const [cwd, home] = [scratchFolder(defer), scratchFolder(defer)];
    const server = testServer('bookings.py');
    const save = async () => {
      await ui.button('Save').click();
      await expect(ui.button('Saved. Open in Checks')).toBeVisible();
    };
    const first = await inspect([server], { cwd, home });
    await ui.pick('book');
    await ui.field('room').fill('海景房');
    await ui.button('Run').click();
    await expect(ui.result).toContainText('booked');
    const [id] = /\d{19}/.exec(await ui.result.innerText());
    await ui.button('Save as check').click();
    await page.getByLabel('Keep a value').selectOption({ label: `structuredContent.id = ${id}` });
    await ui.field('Keep it as').fill('order');
    await save();

    await ui.pick('cancel');
    await ui.field('id').fill(id);
    await ui.button('Run').click();
    await ui.field('reason').fill('行程有变');
    await ui.button('Accept').click();
    await ui.button('Save as check').click();
    await ui.field('Name').fill('cancels');
    await page.getByLabel('Argument id').selectOption('order');
    await expectAccessible(page);
    await save();
    await first.stop();
    expect(readFileSync(join(cwd, FILE), 'utf8')).toContain('行程有变');

    await inspect([server], { cwd, home });
    await ui.panel('Checks');
    await expect(ui.status).toHaveText('Connected');
    await ui.pick('cancels');
    await ui.button('Run').click();
    await expect(ui.options('Checks')).toHaveText([/^book.* passed/, /^cancels passed/]);
    await ui.button('Run all').click();
    const summary = lastLine(await runCli(['check', server], defer, { cwd }));
    expect(summary).toMatch(/^Passed/);
    await expect(verdictIn(page)).toContainText(summary);
  },
);
