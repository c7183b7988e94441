import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/paths';
import { expectAccessible } from './accessible';
import { expect, test } from './fixtures';

const FILE = 'mcp-inspect.checks.json';
const echo = (name: string, contains: string) =>
  JSON.stringify({
    name,
    method: 'tools/call',
    params: { name: 'echo', arguments: { message: 'hi' } },
    expect: { contains },
  });
const fileOf = (...checks: string[]) =>
  `// 我们的检查\n{"version":1,"checks":[${checks.join(',\n')}]}`;

test('a call becomes a check of the picked parts, which the command line runs', async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  const cwd = scratchFolder(defer);
  await inspect(['--demo'], { cwd });
  await ui.pick('create_order');
  await ui.button('Fill example').click();
  await expect(ui.field('customer')).toHaveValue('小明');
  await ui.button('Run').click();
  await ui.button('Save as check').click();
  await ui.button('Pick none').click();
  await page.getByRole('checkbox', { name: /^structuredContent\.customer/ }).check();
  await ui.field('Name').fill('下单');
  await ui.field('Its text contains (optional)').fill('nothing like it');
  await ui.button('Save').click();
  await expect(page.getByRole('dialog')).toContainText('so the check would fail');
  await expectAccessible(page);

  writeFileSync(join(cwd, FILE), fileOf(echo('typed meanwhile', 'hi')));
  await ui.field('Its text contains (optional)').fill('total');
  await ui.button('Save').click();
  await ui.button('Saved. Open in Checks').click();
  await expect(ui.options('Checks')).toHaveText([/^typed meanwhile/, /^下单/]);
  const text = readFileSync(join(cwd, FILE), 'utf8');
  expect(text).toContain('// 我们的检查');
  expect(JSON.parse(text.replace(/.*/, '')).checks[1].expect).toEqual({
    result: { structuredContent: { customer: '小明' } },
    contains: 'total',
  });
  expect(await runCli(['check', '--demo', '--protocol', 'legacy'], defer, { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('pass  下单'),
  });
});

test(
  'the panel runs and edits checks, and loses no edit from either side',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cwd = scratchFolder(defer);
    const path = join(cwd, FILE);
    const editor = page.getByRole('textbox', { name: 'Check as JSON' });
    writeFileSync(path, fileOf(echo('good', 'hi'), echo('bad', 'bye')));
    await inspect(['--demo'], { cwd });
    await ui.panel('Checks');
    await ui.button('Run all').click();
    await expect(ui.options('Checks')).toHaveText([/^good passed/, /^bad failed/]);
    await ui.pick('bad');
    await expect(ui.result.getByRole('cell')).toHaveText(['"bye"', '"hi"']);
    await expectAccessible(page);

    await editor.fill(echo('bad', 'h').replace('contains', 'contain'));
    await ui.button('Save').click();
    await expect(
      page.getByRole('alert').filter({ hasText: 'Did you mean contains?' }),
    ).toBeVisible();
    await editor.fill(echo('mine', 'h'));
    writeFileSync(path, fileOf(echo('good', 'hi'), echo('bad', 'theirs')));
    await ui.button('Save as new').click();
    await expect(ui.options('Checks')).toHaveText([/^good/, /^bad/, /^mine/]);
    expect(readFileSync(path, 'utf8')).toContain('theirs');

    await ui.pick('good');
    await ui.button('Delete').click();
    await expect(ui.options('Checks')).toHaveText([/^bad/, /^mine/, /^good \(deleted\) unsaved/]);
    expect(readFileSync(path, 'utf8')).not.toContain('good');

    writeFileSync(path, '{"version":1,\n"checks":[}');
    await expect(page.getByRole('alert').filter({ hasText: `${FILE}:2:11` })).toBeVisible();
    await ui.button('Save').click();
    await expect(page.getByRole('alert').filter({ hasText: `${FILE}:2:11` })).toHaveCount(2);
    expect(readFileSync(path, 'utf8')).toBe('{"version":1,\n"checks":[}');
  },
);

test(
  'an unsaved or deleted check survives a reload, and the editor’s buttons hand on the focus',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cwd = scratchFolder(defer);
    const editor = page.getByRole('textbox', { name: 'Check as JSON' });
    const list = page.getByRole('listbox', { name: 'Checks' });
    const fault = page.getByRole('alert').filter({ hasText: 'must not be empty' });
    writeFileSync(join(cwd, FILE), fileOf(echo('edited', 'hi'), echo('gone', 'hi')));
    await inspect(['--demo'], { cwd });
    await ui.panel('Checks');
    await editor.fill(echo('', 'typed'));
    await ui.pick('gone');
    await ui.button('Delete').click();
    await expect(list).toBeFocused();

    await page.reload();
    await expect(ui.options('Checks')).toHaveText([/^edited unsaved/, /^gone \(deleted\)/]);
    await ui.button('Save').click();
    await expect(ui.options('Checks')).toHaveText([/^edited unsaved/, /^gone(?!.*unsaved)/]);
    await ui.pick('edited');
    await expect(editor).toContainText('typed');
    await ui.button('Save').click();
    await expect(fault).toBeVisible();
    await ui.button('Discard').click();
    await expect(fault).toBeHidden();
    await expect(list).toBeFocused();
  },
);
