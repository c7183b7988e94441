import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../support/http-servers';
import { sdkServer } from '../support/paths';
import { scriptedModel } from '../support/scripted-model';
import { expect, test } from './fixtures';

const TYPED = 'typed-0123456789abcdef';
const GENERAL = 'general-0123456789abcdef';

test(
  'a model is set up in the page, answers a server, and keeps its key to itself',
  { tag: '@extended' },
  async ({ page, context, ui, inspect, defer }) => {
    const named = await scriptedModel(defer, { text: 'Rain' });
    const added = await scriptedModel(defer, { text: 'Sunny' });
    const server = sdkServer('interactive-modern');
    let received = '';
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => (received += payload)),
    );
    const env = { MCP_INSPECT_API_KEY: GENERAL };
    const cli = await inspect([server, ...named.flags], { env });
    const dialog = page.getByRole('dialog', { name: 'Set up a model' });
    const picker = (within = page) => within.getByRole('button', { name: /^Model:/ });
    const choose = async (item: string) => {
      await picker().click();
      await page.getByRole('menuitem', { name: item }).click();
    };

    await ui.run('ask_model');
    await ui.button('Let the model answer').click();
    await expect(ui.result).toContainText('Rain');

    await ui.button('Run').click();
    const second = await context.newPage();
    defer(() => second.close());
    await second.goto(cli.link);
    await expect(picker(second)).toHaveText('Model: scripted');
    await choose('Add a model…');
    await dialog.getByLabel('Address', { exact: true }).fill(`${added.baseUrl}/chat/completions`);
    await expect(dialog).toContainText('No key is set');
    await dialog.getByLabel('Key', { exact: true }).fill(TYPED);
    await dialog.getByLabel('Store on this machine').check();
    await ui.button('List models').click();
    await dialog.getByLabel('Listed models').selectOption('scripted-large');
    await ui.button('Use this model').click();
    await expect(picker(second)).toHaveText('Model: scripted-large');
    await ui.button('Let the model answer').click();
    await expect(ui.result).toContainText('Sunny');

    const keysSentTo = ({ requests }) => requests.map(({ headers }) => headers.authorization);
    expect([named, added].map(keysSentTo)).toEqual([[`Bearer ${GENERAL}`], [`Bearer ${TYPED}`]]);
    await ui.rows('scripted-large').last().click();
    await expect(ui.detail).toContainText('scripted-large');
    const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    await cli.stop();
    expect(received).toContain('model-request');
    for (const text of [received, stored, cli.traceText(), cli.output.stderr])
      expect(text).not.toContain('0123456789abcdef');

    await inspect([server], { home: cli.home });
    await ui.run('ask_model');
    await expect(picker()).toHaveText('Model: scripted-large');
    await choose('Edit this model…');
    await dialog.press('Escape');
    await expect(picker()).toBeFocused();
    await choose('Edit this model…');
    await ui.button('Forget the stored key').click();
    await expect(dialog).toContainText('No key is set');
    expect(readFileSync(join(cli.home, 'credentials.json'), 'utf8')).not.toContain(TYPED);
    await ui.button('Remove from the list').click();
    await expect(ui.button('Let the model answer')).toBeDisabled();
  },
);

test(
  'the cost of each tool style is shown, and nothing is contacted',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    let contacts = 0;
    const { origin } = await serve((_, response) => response.end(String(++contacts)), defer);
    await inspect([sdkServer('interactive-modern'), '--base-url', origin, '--model', 'm']);
    await ui.pick('ask_model');
    await ui.tab('Model view').click();
    await ui.field('API').selectOption('Prompt style');
    await expect(page.getByText('<tool_call>')).toContainText('{"name":"ask_model"');

    await ui.panel('Chat');
    const cost = page.getByRole('button', { name: /tools ≈/ });
    await cost.click();
    const prompt = page.getByRole('menuitemradio', { name: /In the system prompt/ });
    const [tokens] = /≈.*/.exec(await prompt.textContent());
    await expect(cost).not.toContainText(tokens);
    await prompt.click();
    await expect(cost).toContainText(tokens);
    await page.reload();
    await expect(cost).toContainText(tokens);
    expect(contacts).toBe(0);
  },
);
