import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startService } from '../support/cli';
import { scratchFolder } from '../support/paths';
import { scriptedModel } from '../support/scripted-model';
import { expectAccessibleInBothThemes } from './accessible';
import { expect, test } from './fixtures';

const TOOLS = [{ function: { name: 's_weather', description: 'Gives the <b>forecast</b>.' } }];
const QUESTION = { role: 'user', content: '<system-reminder>Be kind.</system-reminder>北京天气' };
const CALL = { id: 'call_0_0', function: { name: 's_weather', arguments: '{"city":"北京"}' } };

test(
  "a model tap's trace opens on the host's conversation, and follows it",
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const model = await scriptedModel(
      defer,
      { calls: [[CALL.function.name, CALL.function.arguments]] },
      { text: 'It is sunny.' },
    );
    const path = join(scratchFolder(defer), 'model.jsonl');
    const tap = await startService(['tap', '--model-api', model.baseUrl, '--trace', path], defer);
    const post = async (route: string, body: object) =>
      (await fetch(tap.link + route, { method: 'POST', body: JSON.stringify(body) })).text();
    const ask = (system: string, ...messages: object[]) =>
      post('/chat/completions', {
        messages: [{ role: 'system', content: system }, ...messages],
        tools: TOOLS,
      });
    await expect.poll(() => existsSync(path)).toBe(true);
    await inspect([path]);
    await expect(page.getByText('No host has asked the model yet.')).toBeVisible();

    const log = page.getByRole('log', { name: 'Conversation' });
    const card = log.getByRole('group', { name: 'Call to s_weather' });
    const pane = page.getByRole('complementary', { name: 'Tools and prompt' });
    await ask('It is Monday.', QUESTION);
    await expect(log.getByRole('article', { name: 'You' })).toHaveText('北京天气');
    await expect(card).toContainText('no result yet');
    await log.getByRole('button', { name: /^Added by the host/ }).click();
    await expect(log.locator('pre').first()).toContainText('Be kind.');

    const result = { role: 'tool', tool_call_id: CALL.id, content: '晴' };
    await ask('It is Tuesday.', QUESTION, { role: 'assistant', tool_calls: [CALL] }, result);
    await expect(card).toContainText(/answered.*Handed to the model晴/);
    await expect(log).toContainText(/The system prompt changed\..*It is sunny\./);
    await pane.getByRole('button', { name: /^s_weather/ }).click();
    await expect(pane).toContainText('Gives the <b>forecast</b>.');
    await expectAccessibleInBothThemes(page);

    await log.getByRole('button', { name: 'Show', exact: true }).click();
    await expect(pane).toContainText(/- It is Monday\.\s+\+ It is Tuesday\./);
    await log.getByRole('button', { name: 'What the model was given' }).first().click();
    await page.reload();
    await expect(pane).toContainText(/In request 1 .*It is Monday\./);
    await ui.tab('Tokens', pane).click();
    await expect(pane).toContainText(/Tool results~0.*Counted by the provider100/);

    await post('/completions', { prompt: 'Once upon' });
    await page.getByLabel('Conversations').selectOption({ label: await unreadableOption(page) });
    await expect(log).toContainText(/shown as it was sent.*"prompt":"Once upon"/);
  },
);

async function unreadableOption(page) {
  return (await page.getByRole('option', { name: /Not readable/ }).textContent()).trim();
}
