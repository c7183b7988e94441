import { expect, test, testChecks } from 'mcp-inspect/playwright';

test.use({ mcpServer: 'server.ts' });

test('it serves its tool and its resource, with no problems', async ({ mcp }) => {
  const { tools } = await mcp.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['to_fahrenheit']);
  const { contents } = await mcp.readResource('units://scales');
  expect(contents[0]?.text).toContain('Celsius');
  expect(await mcp.problems()).toEqual([]);
});

test('the tool runs in the inspector', async ({ inspector }) => {
  const { structuredContent } = await inspector.runTool('to_fahrenheit', { celsius: 0 });
  expect(structuredContent).toEqual({ fahrenheit: 32 });
  await expect(inspector.result).toContainText('fahrenheit');
});

test.describe('saved checks', () => {
  testChecks();
});
