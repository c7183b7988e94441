import { expect, test } from '../../dist/playwright.cjs';
import { testServer } from '../support/paths';

test.use({ mcpServer: { target: testServer('prints-address.js'), args: ['/mcp'] } });

test('the fixture dials a file that serves HTTP', async ({ mcp }) => {
  await expect(mcp.request('no/such')).rejects.toMatchObject({ code: -32601 });
  expect((await mcp.problems()).map(({ rule }) => rule)).not.toContain('stray-stdout');
});
