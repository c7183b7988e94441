import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { startCli } from '@/tests/support/cli';
import { nodeProjectWith } from '@/tests/support/paths';
import { cleaningUp, compare, newPage, type Bench } from './measure';
import { painted } from './paint';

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
export function benchSave({ browser }: Bench): Promise<void> {
  return cleaningUp(async (defer) => {
    const page = await newPage(browser, defer);
    const file = join(nodeProjectWith({ 'server.ts': source('first') }, defer), 'server.ts');
    await page.goto((await startCli(['--port', '0', file], defer)).link);
    await page.getByLabel('Rerun on save').check();
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await compare('Save to the new result', {
      ours: async () => {
        await delay(IDLE_MS);
        const text = crypto.randomUUID();
        const started = performance.now();
        writeFileSync(file, source(text));
        await painted(page, '[aria-label=Result]', text);
        return performance.now() - started;
      },
    });
  });
}
