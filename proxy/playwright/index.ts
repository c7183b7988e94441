import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect as baseExpect } from '@playwright/test';
import { CHECKS_FILE } from '@/lib/checks/check';
import { asPlainText } from '@/lib/checks/reporters/text';
import { workflowOf } from '@/lib/checks/use';
import { distinctKeys } from '@/lib/protocol/items';
import { ChecksFile } from '@/proxy/checks/checks-file';
import { ancestors } from '@/proxy/io/paths';
import { callerOf } from './caller';
import { runCheckAsTest } from './check-test';
import { openInspector } from './inspector-fixture';
import { createMcp } from './mcp-fixture';
// public.ts is shipped as this module's type declarations.
import type * as Public from './public';
import { useTestServer, type TestServer } from './test-server';

const extended = base.extend<Public.McpOptions & Public.McpFixtures & { _mcpInspect: TestServer }>({
  mcpServer: [undefined, { option: true }],
  _mcpInspect: [
    ({ mcpServer }, use, testInfo) => useTestServer(mcpServer, use, testInfo),
    // Without a scope, Playwright 1.45 takes this pair for a value.
    { title: 'MCP server', scope: 'test' },
  ],
  mcp: async ({ _mcpInspect: server }, use) => use(await createMcp(server)),
  inspector: async ({ _mcpInspect: server, page }, use) => use(await openInspector(server, page)),
});

export const test: typeof Public.test = extended;

export const expect: typeof Public.expect = baseExpect;

export const testChecks: typeof Public.testChecks = (given = CHECKS_FILE) => {
  const caller = callerOf(testChecks);
  const nearest = (name: string): string | undefined =>
    ancestors(dirname(caller.path))
      .map((folder) => resolve(folder, name))
      .find((path) => existsSync(path));
  const file = new ChecksFile(
    given instanceof URL ? fileURLToPath(given) : (nearest(given) ?? given),
  );
  const titleFor = distinctKeys();
  const placed = file.read();
  const checks = placed.map(({ check }) => check);
  for (const [index, { check, line }] of placed.entries()) {
    caller.invoke(
      extended,
      titleFor(check.name),
      async ({ _mcpInspect: { driver } }: { _mcpInspect: TestServer }) => {
        const needed = workflowOf(checks, index).slice(0, -1);
        const earlier = needed.flatMap((position) => checks[position] ?? []);
        const faults = await runCheckAsTest(driver, check, earlier);
        if (faults.length === 0) return;
        const error = new Error(`The check failed.\n${asPlainText(faults)}`);
        // The report then shows the check's lines, and not ours.
        error.stack = `Error: ${error.message}\n    at ${resolve(file.path)}:${line}:1`;
        throw error;
      },
    );
  }
};
