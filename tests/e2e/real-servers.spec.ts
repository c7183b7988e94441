import { createServer } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { legacyHandler, serve, unusedPort } from '../support/http-servers';
import { referenceServer, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';
import { expect, test } from './fixtures';

for (const transport of ['stdio', 'http', 'sse']) {
  test(
    `the everything server over ${transport}`,
    { tag: '@extended' },
    async ({ page, open, ui, defer }) => {
      const { origin } = await serve(
        legacyHandler(() => createServer().server),
        defer,
      );
      await open([
        { stdio: referenceServer('everything'), http: `${origin}/mcp`, sse: `${origin}/sse` }[
          transport
        ],
      ]);
      await expect(page.getByRole('banner').getByText(transport, { exact: true })).toBeVisible();
      await ui.field('message').fill('你好');
      await ui.button('Run').click();
      await expect(ui.result).toContainText('Echo: 你好');

      await ui.pick('get-tiny-image');
      await ui.button('Run').click();
      await expect(ui.result.getByRole('img', { name: 'image/png' })).toHaveJSProperty(
        'naturalWidth',
        20,
      );
    },
  );
}

for (const transport of ['stdio', 'sse']) {
  test(
    `a FastMCP server in Chinese, with a pydantic model, over ${transport}`,
    { tag: '@extended' },
    async ({ page, open, ui }) => {
      test.skip(!hasPython, NO_PYTHON);
      if (transport === 'stdio') {
        await open([testServer('weather.py')]);
      } else {
        await open([testServer('weather_sse.py'), String(await unusedPort())]);
      }
      await expect(ui.options('Tools')).toHaveText([/^forecast +查询天气预报。/]);
      await expect(page.getByRole('banner').getByText(transport, { exact: true })).toBeVisible();
      await expect(page.getByText('城市名称')).toBeVisible();
      await ui.field('place.city').fill('杭州');
      await ui.field('days').fill('3');
      await ui.button('Run').click();
      await expect(ui.result).toContainText('杭州未来3天：晴');
    },
  );
}

test(
  'Fill example satisfies pydantic, with no JSON box',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    test.skip(!hasPython, NO_PYTHON);
    await open([testServer('models.py')]);
    for (const [tool, filled] of [
      ['scalars', 'day'],
      ['containers', 'point.2'],
      ['models', 'tree.name'],
    ]) {
      await ui.pick(tool);
      await ui.button('Fill example').click();
      await expect(ui.field(filled)).toHaveValue(/./);
      await expect(page.locator('[data-json]')).toHaveCount(0);
      await ui.button('Run').click();
      await expect(ui.result.locator('pre')).toHaveText('valid');
    }
  },
);
