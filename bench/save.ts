import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { FileTarget } from '@/lib/target/spec';
import { planLaunch } from '@/proxy/launch/launch';
import { startCli } from '@/tests/support/cli';
import { nodeProjectWith } from '@/tests/support/paths';
import { cleaningUp, compare, newPage, timed, type Bench } from './measure';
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
    const copy = join(nodeProjectWith({}, defer), 'server.ts');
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
      "server's own start": async () => {
        await delay(IDLE_MS);
        writeFileSync(copy, source(crypto.randomUUID()));
        return timeStart(copy);
      },
    });
  });
}

/** From the start of the same command as ours, until the server has answered a ping. */
function timeStart(path: string): Promise<number> {
  const target = { kind: 'file', path, args: [] } satisfies FileTarget;
  const { command, args } = planLaunch(target, { target });
  return cleaningUp((defer) =>
    timed(() => {
      const server = spawn(command, args);
      defer(() => (server.stdin.end(), once(server, 'close')));
      server.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
      return once(server.stdout, 'data');
    }),
  );
}
