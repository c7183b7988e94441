import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { EXIT_GRACE_MS } from '@/proxy/checks/final-problems';
import { declined, Driver, type Answerer } from '@/proxy/driver/driver';
import { stderrOf } from '@/proxy/driver/recorded';
import { newSecret } from '@/proxy/secrets';
import { startInspector } from '@/proxy/server/inspector';
import type { McpServer } from './public';
import { specOfOption } from './server-option';

const ATTACHED_STDERR_LINES = 1000;

/** One test's server, which its fixtures share. */
export interface TestServer {
  driver: Driver;
  /** The URL of the inspector's page. */
  link: string;
  /** The test's answers to the server's requests, by method. */
  answerers: Map<string, Answerer>;
  home: string;
  /** Fires when the test is over, also if it ran out of time. */
  ended: AbortSignal;
}

/** Gives a test its own server, state folder and port. On failure, attaches stderr and the trace. */
export async function useTestServer(
  option: string | McpServer | undefined,
  use: (server: TestServer) => Promise<void>,
  testInfo: TestInfo,
): Promise<void> {
  const { configFile } = testInfo.config;
  const spec = await specOfOption(option, configFile ? dirname(configFile) : process.cwd());
  const home = await mkdtemp(join(tmpdir(), 'mcp-inspect-'));
  const token = newSecret();
  const checksFile = join(home, 'checks.json');
  const evalsFile = join(home, 'evals.json');
  const inspector = await startInspector({
    port: 0,
    host: undefined,
    token,
    home,
    checksFile,
    evalsFile,
  });
  try {
    const connection = (await inspector.workspace()).open({ ...spec, exitGraceMs: EXIT_GRACE_MS });
    const answerers = new Map<string, Answerer>();
    const driver = new Driver(
      connection,
      async (method, params) => (await answerers.get(method)?.(method, params)) ?? declined(method),
      (method) => answerers.has(method),
    );
    const link = `http://localhost:${inspector.port}/#token=${token}`;
    const ending = new AbortController();
    await use({ driver, answerers, link, home, ended: ending.signal });
    ending.abort();

    if (testInfo.status === testInfo.expectedStatus) return;
    await connection.disconnect();
    const body = stderrOf(connection.trace, ATTACHED_STDERR_LINES).join('\n');
    await inspector.close();
    await testInfo.attach('server-stderr', { body, contentType: 'text/plain' });
    await testInfo.attach('mcp-trace', { path: connection.trace.path });
  } finally {
    await inspector.close();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
