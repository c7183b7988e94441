import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { serve } from '../support/http-servers';
import { hasPython, NO_PYTHON } from '../support/python';
import { pythonEnvironment } from '../support/python-environments';
import { scriptedModel } from '../support/scripted-model';
import { expect, test } from './fixtures';
import { followGuide } from './guide-reader';

async function fastMcp() {
  test.skip(!hasPython, NO_PYTHON);
  return (await pythonEnvironment('fastmcp-4')).venv;
}

/** Asks for a price as a desktop host would: by the config's entry, in a folder of the host's own. */
async function askAsHost({ cwd, home }) {
  const config = JSON.parse(readFileSync(join(cwd, 'claude_desktop_config.json'), 'utf8'));
  const env = { MCP_INSPECT_HOME: home, FASTMCP_CHECK_FOR_UPDATES: 'off' };
  const host = new Client({ name: 'some-host', version: '1' });
  await host.connect(
    new StdioClientTransport({ ...config.mcpServers.shop, cwd: home, env, stderr: 'ignore' }),
  );
  try {
    await host.listTools();
    return await host.callTool({ name: 'shipping', arguments: { city: 'Beijing' } });
  } finally {
    await host.close();
  }
}

/** It picks the right tool only if the tool's description speaks of hunger. */
function byDescription({ body: { messages, tools } }) {
  const { role, content } = messages.at(-1);
  if (role === 'tool' || !content.includes('hungry')) return { text: 'Have a good day.' };
  const fitting = tools.find((tool) => tool.function.description.includes('hungry'));
  return { calls: [[fitting?.function.name ?? 'list_orders', '{}']] };
}

test.describe('a reader can follow', { tag: '@extended' }, () => {
  // Each guide starts a real server several times, and the first may have to install FastMCP.
  test.slow();

  test('debug-python', async ({ page, ui, inspect, defer }) => {
    await followGuide('debug-python', {
      ...{ inspect, defer, venv: await fastMcp() },
      after: {
        async 'Run a tool'() {
          await ui.pick('shipping');
          await ui.field('city').fill('Paris');
          await ui.button('Run').click();
          await expect(ui.result).toContainText("Error calling tool 'shipping': 'Paris'");
          await expect(ui.result.getByRole('link', { name: /server\.py:10/ })).toBeVisible();
          await ui.rows('tools/call').click();
          await expect(ui.detail).toContainText('Paris');
        },
        'Do the same in a terminal': () => page.getByLabel('Rerun on save').check(),
        async 'Fix it, and save'() {
          await expect(ui.result).toContainText('20 yuan');
          await page.getByRole('tab', { name: /^Server output/ }).click();
          await expect(page.getByText('looking up Paris').last()).toBeVisible();
        },
      },
    });
  });

  test('fails-in-my-host', async ({ page, ui, inspect, defer }) => {
    await followGuide('fails-in-my-host', {
      ...{ inspect, defer, venv: await fastMcp() },
      after: {
        async "Record the host's traffic"(place) {
          expect(await askAsHost(place)).toMatchObject({ isError: true });
        },
        async 'Read the trace'() {
          await page.getByRole('button', { name: /^some-host/ }).click();
          await ui.rows('tools/call').click();
          await expect(ui.detail).toContainText('Beijing');
          await expect(ui.result).toContainText('FastMCP hid the middle of this traceback');
          await expect(ui.result).not.toContainText('pathlib.py');
        },
        async 'Fix it'(place) {
          expect(await askAsHost(place)).toMatchObject({ content: [{ text: '8 yuan' }] });
        },
      },
    });
  });

  test('model-picks-my-tool', async ({ page, ui, inspect, defer }) => {
    const { flags: modelFlags } = await scriptedModel(defer, byDescription);
    const card = (tool: string) => page.getByRole('group', { name: `Call to ${tool}` });
    await followGuide('model-picks-my-tool', {
      ...{ inspect, defer, venv: await fastMcp(), modelFlags },
      after: {
        async 'Ask in the page'() {
          await ui.panel('Chat');
          await expect(page.getByRole('textbox', { name: 'Chat message' })).toBeFocused();
          await page.keyboard.type('I am hungry');
          await expect(ui.button('Send')).toBeEnabled();
          await page.keyboard.press('Enter');
          await ui.button('Allow').click();
          await expect(card('list_orders')).toContainText('No orders today');
          await expect(ui.button('Request and response')).toHaveCount(2);
        },
        async 'Fix the description'() {
          await ui.button('Ask again').click();
          await expect(card('choose')).toBeVisible();
        },
      },
    });
  });

  test('checks-in-ci', ({ inspect, defer }) => followGuide('checks-in-ci', { inspect, defer }));

  test('build-an-app', async ({ page, ui, inspect, defer }) => {
    const view = ui.result.frameLocator('iframe');
    const cdn = await serve((_, response) => response.end(), defer);
    // The fixture fails a test on a blocked request, which this guide makes on purpose.
    await page.removeAllListeners('console');
    await followGuide('build-an-app', {
      ...{ inspect, defer, venv: await fastMcp() },
      standIns: { 'https://cdn.example.com': `http://127.0.0.1:${cdn.port}` },
      after: {
        async 'Run it'() {
          await ui.pick('greet');
          await ui.field('name').fill('Ada');
          await ui.button('Run').click();
          await expect(view.getByText('Hello, Ada')).toBeVisible();
          await expect(ui.rows('ui/initialize')).toBeVisible();
        },
        async 'Edit and save'() {
          await expect(view.getByRole('heading')).toHaveText('Greeter');
          await expect(view.getByText('Hello, Ada')).toBeVisible();
        },
        async 'Find out why a view is blank'() {
          await expect(ui.result).toContainText(new RegExp(`resourceDomains.*:${cdn.port}`));
        },
      },
    });
  });
});
