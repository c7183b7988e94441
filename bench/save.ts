import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { nodeProjectWith } from '@/tests/support/paths';
import { cleaningUp, inspect, painted, printMedian } from './measure';

/** A change just after a call could be taken for the server's own. */
const IDLE_MS = 1500;

const source = (text: string): string => `
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
const server: McpServer = new McpServer({ name: 'edited', version: '1' });
server.registerTool('go', {}, () => ({ content: [{ type: 'text', text: '${text}' }] }));
await server.connect(new StdioServerTransport());
`;

/** From saving a TypeScript server until Rerun on save has painted its new result. */
export function benchSave(browser: Browser): Promise<void> {
  return cleaningUp(async (defer) => {
    const page = await browser.newPage();
    defer(() => page.close());
    const file = join(nodeProjectWith({ 'server.ts': source('first') }, defer), 'server.ts');
    await inspect(page, file, defer);
    await page.getByLabel('Rerun on save').check();
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await printMedian('Save to the new result', async () => {
      await delay(IDLE_MS);
      const text = crypto.randomUUID();
      const started = performance.now();
      writeFileSync(file, source(text));
      await painted(page, '[aria-label=Result]', text);
      return performance.now() - started;
    });
  });
}
