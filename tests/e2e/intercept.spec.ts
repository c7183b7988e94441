import { openHost } from '../support/hosts';
import { CLI, sdkServer } from '../support/paths';
import { scriptedModel } from '../support/scripted-model';
import { expectAccessibleInBothThemes } from './accessible';
import { expect, test } from './fixtures';

test('a host’s call is held through a reload, edited, and shown both ways', async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  const { home } = await inspect([]);
  const [bar, dialog] = [
    page.getByRole('region', { name: 'Intercepting' }),
    page.getByRole('dialog'),
  ];
  await ui.button('Breakpoints').click();
  await dialog.getByLabel('Filter').fill('duration:>1s');
  await ui.button('Add rule').click();
  await expect(dialog.getByRole('alert')).toContainText('duration: cannot apply');
  await dialog.getByLabel('Filter').fill('name:add');
  await ui.button('Add rule').click();
  await expect(dialog.getByRole('checkbox', { name: 'Hold requests' })).toBeChecked();

  const tap = [
    process.execPath,
    CLI,
    'tap',
    '--intercept',
    '--',
    process.execPath,
    sdkServer('legacy'),
  ];
  const host = await openHost(tap, { MCP_INSPECT_HOME: home });
  defer(() => host.close());
  const add = async (a: number) =>
    (await host.callTool({ name: 'add', arguments: { a, b: 1 } })).content[0].text;
  await expect(dialog.getByRole('list', { name: 'Connected taps' })).toContainText('legacy.mjs');
  await ui.button('Close').click();
  const sums = [add(1), add(2), add(3)];
  await expect(page).toHaveTitle(/^\(3 held\)/);
  await page.reload();
  await expect(bar).toContainText('3 messages held');
  await expect(page).toHaveTitle(/^\(3 held\)/);
  await expect(bar.getByRole('listitem')).toContainText(['"a":1', '"a":2', '"a":3']);

  await ui.button('Pass').dblclick();
  expect(await sums[0]).toBe('2');
  await expect(bar).toContainText('2 messages held');
  const editor = bar.getByRole('textbox', { name: 'Held message as JSON' });
  await page
    .getByRole('button', { name: /ts-host/ })
    .first()
    .click();
  await expect(ui.rows('tools/call')).toContainText(['was held', 'held', 'held']);
  await editor.fill('{"params":{"name":"add","arguments":{"a":40,');
  await expect(ui.button('Pass edited')).toBeDisabled();
  await page.keyboard.insertText('"b":2}}}');
  await expectAccessibleInBothThemes(page);
  await ui.button('Pass edited').click();
  expect(await sums[1]).toBe('42');
  await expect(bar).toContainText('1 message held');
  await expect(bar).toBeFocused();
  await ui.button('Answer with a result').click();
  await expect(bar).toContainText('add structuredContent');
  await ui.button('Send answer').click();
  expect(await sums[2]).toBe('Your text');

  await ui.rows('edited').click();
  await expect(ui.detail).toContainText('You edited the request');
  await ui.tab('Edited request').click();
  await expect(ui.detail).toContainText(/a.*40/);
  await ui.button('Stop intercepting').click();
  await expect(bar).toHaveCount(0);
  expect(await add(4)).toBe('5');
});

test(
  'a standing rule answers Chat’s call, and not one made by hand',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const model = await scriptedModel(
      defer,
      { calls: [['add', '{"a":1,"b":2}']] },
      { text: 'Sorry' },
    );
    await inspect([...model.flags, sdkServer('legacy')]);
    await ui.button('Breakpoints').click();
    await page.getByRole('dialog').getByLabel('Action').selectOption('error');
    await ui.button('Add rule').click();
    await expect(
      page.getByRole('checkbox', { name: 'Answer requests with an error' }),
    ).toBeChecked();
    const size = page.viewportSize();
    await page.setViewportSize({ width: 800, height: 500 });
    await expect(page.getByRole('dialog')).toBeInViewport({ ratio: 1 });
    await page.setViewportSize(size);
    await ui.button('Close').click();
    await ui.run('place');
    await expect(ui.rows('place')).toContainText('ok');

    await ui.panel('Chat');
    await page.getByRole('textbox', { name: 'Chat message' }).fill('Add');
    await ui.button('Send').click();
    await ui.button('Allow').click();
    await expect(page.getByRole('group', { name: 'Call to add' })).toContainText(
      /Internal error.*A standing rule answered/,
    );
    await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('Sorry');
    expect(model.requests[1].raw).toContain('Internal error (code -32603)');
  },
);
