import { projectWith, testServer } from '../support/paths';
import { scriptedModel } from '../support/scripted-model';
import { expectAccessible } from './accessible';
import { expect, test } from './fixtures';

const LOST = 'so its model never gets "查询天气"';

test('a tool that a host loses shows in Model view, Chat and Evals @extended', async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  const { flags, requests } = await scriptedModel(defer, ({ body }) =>
    body.messages.at(-1).role === 'tool'
      ? { text: 'Done.' }
      : { calls: [['my-Server_____', '{}']] },
  );
  const evals = [{ name: 'weather', prompt: '天气?', expect: { calls: [{ tool: '查询天气' }] } }];
  const cwd = projectWith(
    { 'mcp-inspect.evals.json': JSON.stringify({ version: 1, evals }) },
    defer,
  );
  await inspect([...flags, testServer('awkward.js')], { cwd });
  const host = page.getByRole('combobox', { name: 'Host to imitate' });

  await ui.panel('Tools');
  await page.getByText('查询天气', { exact: true }).first().click();
  await ui.tab('Model view').click();
  await host.selectOption('cline');
  await expect(page.getByLabel('What the model receives')).toContainText('my-Server____c5a28cea');
  await host.selectOption('opencode');
  await expect(page.getByText(LOST)).toBeVisible();
  await expectAccessible(page);

  await ui.panel('Chat');
  await page.reload();
  await expect(page.getByRole('complementary', { name: 'Tools and prompt' })).toContainText(LOST);
  await page.getByRole('textbox', { name: 'Chat message' }).fill('天气?');
  await ui.button('Send').click();
  await expect(page.getByRole('group', { name: 'Call to my-Server_____' })).toContainText(
    '查询时间',
  );
  await ui.button('Allow').click();
  await expect(page.getByRole('article', { name: 'Model' }).last()).toContainText(
    /Done\..*scripted as opencode/,
  );
  expect(requests[0].body.messages[0].content).toContain('<server name="my-Server">');

  await ui.panel('Evals');
  await ui.button('Run all').click();
  await expect(page.getByRole('table', { name: 'Eval results' })).toContainText(
    /scripted as opencode.*invalid/i,
  );
});
