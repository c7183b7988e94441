import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { openBridge } from '../support/bridge';
import { nodeProjectWith, scratchFolder, sdkServer } from '../support/paths';
import { countedAs, scriptedModel, STREAMS } from '../support/scripted-model';
import { expectAccessibleInBothThemes } from './accessible';
import { expect, test } from './fixtures';

function chatIn(page: Page) {
  const log = page.getByRole('log', { name: 'Conversation' });
  const box = page.getByRole('textbox', { name: 'Chat message' });
  return {
    log,
    box,
    open: () => page.getByRole('link', { name: 'Chat' }).click(),
    card: (name: string) => log.getByRole('group', { name: `Call to ${name}` }),
    async say(text: string) {
      await box.fill(text);
      await page.getByRole('button', { name: 'Send' }).click();
      await expect(log.getByRole('article', { name: 'You' }).last()).toContainText(text);
    },
  };
}

test('a call waits for its approval through a reload, and the chat reopens from its trace', async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  const model = await scriptedModel(
    defer,
    {
      reasoning: '要加一下',
      calls: [
        ['add', '{"a":1234567890123456789,"b":2}'],
        ['add', '{"a":1,"b":"x","c":3}'],
        ['add', '{"a":5,"b":"\\u4e94"}'],
        ['add', '{"a":'],
      ],
    },
    { text: '**好了**<img src=x onerror=alert(1)>' },
  );
  const home = scratchFolder(defer);
  const cli = await inspect([...model.flags, sdkServer('legacy')], { home });
  const chat = chatIn(page);
  await chat.open();
  await chat.say('加一下');
  await expect(chat.box).toHaveValue('');
  await expect(chat.log).toContainText('要加一下');
  await expect(chat.card('add').nth(1)).toContainText('The argument "c" is not in the tool\'s');
  await page.reload();
  await expect(ui.rows('tools/call')).toHaveCount(0);

  await page.getByRole('button', { name: 'Allow' }).dblclick();
  await chat.card('add').nth(1).getByRole('button', { name: 'Edit' }).click();
  await page.getByRole('textbox', { name: 'Edited arguments' }).fill('{"a":20,');
  await expect(ui.button('Allow')).toBeDisabled();
  await page.keyboard.insertText('"b":22}');
  await ui.button('Allow').click();
  await chat.card('add').nth(2).getByRole('button', { name: 'Deny' }).click();
  await expect(chat.log.getByRole('strong')).toHaveText('好了');
  await expect(chat.log).toContainText('<img src=x onerror=alert(1)>');
  await expect(chat.card('add')).toContainText([
    /ok.*1234567890123456789/,
    /ok.*Your arguments.*42/,
    /denied.*"b":"五"/,
    /not run.*invalid json/,
  ]);
  await expect(ui.rows('tools/call')).toHaveCount(2);

  await chat.card('add').first().getByRole('button', { name: 'Show in History' }).click();
  await expect(ui.detail).toContainText('1234567890123456789');
  await ui.button('Request and response').first().click();
  await ui.tab('Raw', chat.log).click();
  await expect(chat.log).toContainText(model.requests[0].raw);
  await expectAccessibleInBothThemes(page);

  cli.child.kill();
  await cli.exited;
  await inspect([], { home });
  await page.getByText('Recent traces of mcp-inspect itself').click();
  await page
    .getByRole('button', { name: /legacy/ })
    .first()
    .click();
  await chat.open();
  await expect(chat.card('add')).toHaveCount(4);
  await expect(chat.box).toHaveCount(0);
  await chat.card('add').nth(1).getByRole('button', { name: 'Show in History' }).click();
  await expect(ui.detail).toContainText('22');
});

const lunchServer = (description: string) => `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
const server = new McpServer({ name: 'lunch', version: '1' });
server.registerTool('choose_lunch', { description: '${description}' }, () => ({ content: [{ type: 'text', text: '面条' }] }));
await server.connect(new StdioServerTransport());
`;

test(
  'stop, a failure, an edit, and the same question after a save',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const model = await scriptedModel(
      defer,
      (_, response) => {
        response.writeHead(200, { 'content-type': 'text/event-stream' });
        response.write(STREAMS['chat-completions']({ text: '让我想想' })[0]);
        return undefined;
      },
      (_, response) => void response.writeHead(401).end('{"error":{"message":"Bad key"}}'),
      ({ raw }) =>
        raw.includes('推荐午餐') && !raw.includes('面条')
          ? { calls: [['choose_lunch', '{}']] }
          : { text: '去吃饭吧' },
    );
    const cwd = nodeProjectWith({ 'server.mjs': lunchServer('x') }, defer);
    await inspect([...model.flags, 'server.mjs'], { cwd, watch: true });
    const chat = chatIn(page);
    await chat.open();
    await chat.say('你好');
    await expect(chat.log).toContainText('让我想想');
    await ui.button('Stop').click();
    await expect(chat.log).toContainText('Stopped.');
    await expect(chat.box).toBeFocused();

    await ui.button('Edit message').click();
    await page.getByRole('textbox', { name: 'Edited message' }).fill('我有点饿');
    await page.keyboard.press('Enter');
    await expect(chat.log.getByRole('alert')).toContainText('Bad key');
    await expect(chat.log).not.toContainText('让我想想');
    await ui.button('Retry').click();
    await expect(chat.log).toContainText('去吃饭吧');

    await expect(page.getByRole('banner')).toContainText('watching 1 file');
    writeFileSync(join(cwd, 'server.mjs'), lunchServer('推荐午餐'));
    await ui.button('Ask again').click();
    await expect(chat.log).toContainText('Last time, the model called no tool.');
    await page.getByLabel('Don’t ask again').check();
    await ui.button('Allow').click();
    await expect(chat.log).toContainText(/面条.*去吃饭吧/);
    await expect(chat.box).toBeFocused();
    expect(model.requests[3].body.messages).toEqual([{ role: 'user', content: '我有点饿' }]);

    await ui.button('New chat').click();
    await chat.say('又饿了');
    await expect(chat.log).toContainText(/面条.*去吃饭吧/);
    await expect(page.getByRole('combobox', { name: 'Chats' }).getByRole('option')).toHaveCount(2);
  },
);

test(
  'two servers, with a question in mid-turn, switches, and insertions',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const model = await scriptedModel(defer, { calls: [['ask_form', '{}']] }, { text: 'Done' });
    const cli = await inspect([...model.flags, sdkServer('legacy')]);
    const chat = chatIn(page);
    await chat.open();
    const { ask } = await openBridge(cli, defer);
    const target = { kind: 'command', command: 'node', args: [sdkServer('interactive-modern')] };
    await ask('open', { spec: { target, watch: false } });
    const pane = page.getByRole('complementary', { name: 'Tools and prompt' });
    await page.setViewportSize({ width: 1440, height: 900 });
    await expect(pane.getByLabel('ask_form')).toBeChecked();
    await pane.getByLabel('place').uncheck();
    await pane.getByLabel('System prompt').fill('Be brief.');

    await ui.button('Insert…').click();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^greeting/ })
      .click();
    await expect(page.getByRole('list', { name: 'Inserted' })).toHaveText('test://greeting');
    await ui.button('Insert…').click();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^review/ })
      .click();
    await ui.button('Insert').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Nothing was inserted');
    await ui.field('code').fill('x = 1');
    await ui.button('Insert').click();
    await expect(chat.box).toHaveValue('Review x = 1');
    await page.reload();
    await ui.button('Send').click();

    await ui.button('Allow').click();
    await ui.question.getByLabel('reason').fill('太咸');
    await ui.question.getByRole('button', { name: 'Accept' }).click();
    await expect(chat.card('ask_form')).toContainText('太咸');
    await expect(chat.log).toContainText('Done');
    const [first] = model.requests;
    expect(first.body.messages[0].content).toMatch(/^Be brief\.[^]*Add things up\./);
    expect(first.raw).toMatch(/test:\/\/greeting.*Hello there.*Review x = 1/);
    const namesIn = ({ body }) => body.tools.map((tool) => tool.function.name);
    expect(namesIn(first)).toEqual(expect.arrayContaining(['add', 'ask_form']));
    expect(namesIn(first)).not.toContain('place');

    await pane.getByLabel('interactive', { exact: true }).uncheck();
    await chat.say('Again');
    await expect.poll(() => model.requests.length).toBe(3);
    expect(namesIn(model.requests[2])).toEqual(['add', 'variable', 'wait', 'grow']);
    await chat.card('ask_form').getByRole('button', { name: 'Show in History' }).click();
    await expect(ui.detail).toContainText('太咸');
  },
);

const weatherServer = `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
const server = new McpServer({ name: 'weather', version: '1' });
server.registerTool('查天气', { description: '查询一个城市今天的天气。' }, async ({ _meta, sendNotification }) => {
  const params = { progressToken: _meta.progressToken, progress: 1, total: 4, message: '正在查询' };
  await sendNotification({ method: 'notifications/progress', params });
  await new Promise(() => {});
});
await server.connect(new StdioServerTransport());
`;

test(
  "says what the model was not given, and shows a call's progress",
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const dropping = countedAs('llama.cpp', { prompt_tokens: 8 }, { text: '不知道' });
    const model = await scriptedModel(defer, dropping, { calls: [['tool', '{}']] });
    const cwd = nodeProjectWith({ 'server.mjs': weatherServer }, defer);
    await inspect([...model.flags, 'server.mjs'], { cwd });
    const chat = chatIn(page);
    await chat.open();
    await expect(page.getByRole('complementary', { name: 'Tools and prompt' })).toContainText(
      'A model is not told the name "查天气"',
    );
    await chat.say('天气怎么样');
    await expect(chat.log).toContainText('llama.cpp counted 8 input tokens');
    await ui.button('Retry').click();
    await ui.button('Allow').click();
    await expect(chat.card('tool')).toContainText('1 of 4 · 正在查询');
  },
);
