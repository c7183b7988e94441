import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { inScratchFolder, inspecting, painted, printMedian } from './measure';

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
export async function benchSave(browser: Browser): Promise<void> {
  const page = await browser.newPage();
  await inScratchFolder(async (project) => {
    const file = join(project, 'server.ts');
    writeFileSync(join(project, 'package.json'), '{"type":"module"}');
    writeFileSync(file, source('first'));
    symlinkSync(resolve('node_modules'), join(project, 'node_modules'), 'junction');
    await inspecting(page, file, async () => {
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
  });
  await page.close();
}
