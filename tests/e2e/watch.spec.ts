import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeProjectWith } from '../support/paths';
import { expect, test } from './fixtures';

const source = (greeting: string, other: string) => `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const server: McpServer = new McpServer({ name: 'edited', version: '1' });
server.registerTool('${other}', { description: 'Idles.' }, () => ({ content: [] }));
server.registerTool('greet', { description: 'Says ${greeting}.', inputSchema: { name: z.string() } }, ({ name }) => ({
  content: [{ type: 'text', text: '${greeting}, ' + name }],
}));
await server.connect(new StdioServerTransport());
`;

test(
  'a save restarts the server, marks what changed, and runs the tool again',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cwd = nodeProjectWith({ 'server.ts': source('Hello', 'old_tool') }, defer);
    const save = (text: string) => writeFileSync(join(cwd, 'server.ts'), text);
    await inspect(['server.ts'], { cwd, watch: true });
    await expect(page.getByRole('banner')).toContainText('watching 1 file');
    await ui.pick('greet');
    await ui.field('name').fill('小明');
    await ui.button('Run').click();
    await expect(ui.result).toContainText('Hello, 小明');

    save('const = 1');
    await expect(ui.status).toHaveText('Failed');
    await expect(page.getByRole('main').getByRole('alert')).toContainText(
      'server.ts:1:6: ERROR: Expected identifier',
    );
    await expect(ui.field('name')).toHaveValue('小明');
    await expect(ui.rows('tools/call')).toHaveCount(1);

    await page.getByLabel('Rerun on save').check();
    save(source('你好', 'new_tool'));
    await expect(ui.result.getByRole('insertion')).toContainText('你好, 小明');
    await expect(ui.result.getByRole('deletion')).toContainText('Hello, 小明');
    await expect(ui.options('Tools')).toHaveText([
      'new_tool added Idles.',
      'greet changed Says 你好.',
    ]);
    await expect(page.getByText('Removed: old_tool')).toBeVisible();
    await expect(ui.rows('server.ts saved')).toHaveCount(2);
    await ui.tab('Since restart').click();
    await expect(page.getByRole('insertion').first()).toContainText('"description": "Says 你好."');

    const second = await page.context().newPage();
    await second.goto(page.url());
    await second.getByLabel('Rerun on save').uncheck();
    await expect(page.getByLabel('Rerun on save')).not.toBeChecked();
    await second.close();

    await page.getByLabel('Rerun on save').check();
    save(source('你好', 'new_tool').replace("'greet'", "'renamed'"));
    await expect(page.getByText('Removed: greet')).toBeVisible();
    save(source('你好', 'new_tool'));
    await expect(page.getByLabel('Rerun on save')).not.toBeChecked();
    await expect(ui.rows('tools/call')).toHaveCount(2);
  },
);
