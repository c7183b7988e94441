import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cannedServer } from '../support/canned';
import { scratchFolder, sdkServer } from '../support/paths';
import { expectAccessible } from './accessible';
import { expect, test, toolWith } from './fixtures';

const STRING = { type: 'string' };

test('an entry of a map or an array always has a value of its chosen type', async ({
  inspectCanned,
  ui,
}) => {
  const modes = { type: 'object', additionalProperties: { enum: ['a', 'b'] } };
  await inspectCanned(toolWith({ meta: { type: 'object' }, modes }));
  for (const map of ['meta', 'modes']) {
    await ui.field(`New key of ${map}`).fill('k');
    await ui.field(`New key of ${map}`).press('Enter');
  }
  await ui.field('Type of meta.k').selectOption({ label: 'boolean' });
  await expect(ui.field('meta.k')).not.toBeChecked();
  await expect(ui.field('modes.k').getByRole('option')).toHaveText(['a', 'b']);
  await ui.expectSent('{"meta":{"k":false},"modes":{"k":"a"}}');
});

test('a removed item leaves nothing to the next, and an item past the page is typed in', async ({
  page,
  inspectCanned,
  ui,
}) => {
  const either = { anyOf: [STRING, { type: 'array', items: STRING }] };
  await inspectCanned(
    toolWith({ u: { type: 'array', items: either }, long: { type: 'array', items: STRING } }),
  );
  const long = Array(60).fill('x');
  await ui.tab('JSON').click();
  await ui.editor.fill(JSON.stringify({ u: ['removed', []], long }));
  await ui.tab('Form').click();
  await ui.field('Type of u.0').selectOption({ index: 1 });
  await ui.button('remove u.0').click();
  await ui.field('Type of u.0').selectOption({ index: 0 });
  for (const text of ['a b', 'c']) {
    await ui.button('+ Add item to long').click();
    await page.keyboard.type(text);
  }
  await expect(ui.button('Show more of the other 10')).toBeVisible();
  await ui.expectSent(JSON.stringify({ u: [''], long: [...long, 'a b', 'c'] }));
});

test(
  'Undo reaches past several replacements, and a second tab shares the draft',
  { tag: '@extended' },
  async ({ page, context, inspectCanned, ui }) => {
    await inspectCanned(toolWith({ a: STRING, b: STRING }));
    await ui.field('a').fill('typed');
    await ui.button('Clear').dblclick();
    await ui.button('Undo').click();
    await expect(ui.field('a')).toHaveValue('typed');

    const second = await context.newPage();
    await second.goto(page.url());
    await second.getByLabel('b', { exact: true }).fill('elsewhere');
    await expect(ui.field('b')).toHaveValue('elsewhere');
    await ui.field('a').fill('again');
    await ui.expectSent('{"a":"again","b":"elsewhere"}');
  },
);

test(
  'after a restart, no other tool stands in for one that is gone, and no check has passed',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const listing = (...names: string[]) =>
      JSON.stringify({ tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })) });
    const cwd = scratchFolder(defer);
    writeFileSync(
      join(cwd, 'mcp-inspect.checks.json'),
      '{"version":1,"checks":[{"name":"lists","method":"tools/list"}]}',
    );
    const server = cannedServer({ 'tools/list': listing('wipe', 'old') }, defer);
    await inspect(server, { cwd });
    await ui.pick('old');
    await ui.panel('Checks');
    await ui.button('Run all').click();
    await expect(ui.options('Checks')).toHaveText([/^lists passed/]);

    writeFileSync(server[1], JSON.stringify({ 'tools/list': listing('wipe') }));
    await ui.button('Restart').click();
    await expect(ui.options('Checks')).not.toContainText('passed');
    await ui.panel('Tools');
    await expect(page.getByText('The server does not list “old”.')).toBeVisible();
    await expect(ui.button('Run')).toHaveCount(0);
    await expectAccessible(page);
    await ui.pick('wipe');
    await expect(ui.button('Run')).toBeEnabled();
  },
);

test(
  'Save as check stays open, with what was typed, when a newer call comes',
  { tag: '@extended' },
  async ({ page, context, inspect, ui, defer }) => {
    await inspect(['--demo'], { cwd: scratchFolder(defer) });
    await ui.field('message').fill('first');
    await ui.button('Run').click();
    await ui.button('Save as check').click();
    await ui.field('Its text contains (optional)').fill('first');
    await page.keyboard.press('Control+Enter');

    const second = await context.newPage();
    await second.goto(page.url());
    await second.getByLabel('message', { exact: true }).fill('second');
    await second.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(ui.result).toContainText('Run 2 of 2');
    await expect(ui.field('Its text contains (optional)')).toHaveValue('first');
    await ui.button('Save').click();
    await expect(page.getByRole('link', { name: /^Checks/ })).toContainText('1');
  },
);

test(
  "a server's form keeps its edits, and follows a version that is chosen beside it",
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    const { traceText } = await inspect([sdkServer('legacy')]);
    await expect(ui.status).toHaveText('Connected');
    await page.goto(`${new URL(page.url()).origin}/?form=edit`);
    await ui.field('Save as').fill('mine');
    await ui.button('Save').click();
    await expect(ui.button('Saved')).toBeVisible();
    await ui.field('Save as').fill('');
    await expect(ui.button('Saved')).toBeHidden();

    await ui.button('Protocol version: 2025-11-25').click();
    await page.getByRole('menuitemradio', { name: '2025-03-26' }).click();
    await expect(ui.rows(/initialize.*ok/)).toHaveCount(2);
    await ui.field('Command, file or URL').press('Enter');
    await expect
      .poll(() => traceText().match(/(?<=initialize.{0,60}protocolVersion\W+)[\d-]{10}/g))
      .toEqual(['2025-11-25', '2025-03-26', '2025-03-26']);
  },
);
