import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base, expect as baseExpect } from '@playwright/test';
import { CHECKS_FILE } from '@/lib/checks/check';
import { asPlainText } from '@/lib/checks/reporters/text';
import { workflowOf } from '@/lib/checks/use';
import { EVALS_FILE } from '@/lib/evals/eval';
import { distinctKeys } from '@/lib/protocol/items';
import type { Line } from '@/lib/text/styled';
import { ChecksFile } from '@/proxy/checks/checks-file';
import { EvalsFile } from '@/proxy/evals/evals-file';
import { ancestors } from '@/proxy/io/paths';
import { callerOf, type Caller } from './caller';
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
  const file = new ChecksFile(fileFor(caller, given));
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
        if (faults.length > 0) throw errorAt(file.path, line, 'The check failed.', faults);
      },
    );
  }
};

export const testEvals: typeof Public.testEvals = (options) => {
  const caller = callerOf(testEvals);
  const file = new EvalsFile(fileFor(caller, options.file ?? EVALS_FILE));
  const titleFor = distinctKeys();
  for (const placed of file.casesToRun()) {
    caller.invoke(
      extended,
      titleFor(placed.item.name),
      async ({ _mcpInspect: server }: { _mcpInspect: TestServer }) => {
        const { runEvalAsTest } = await import('./eval-test');
        const faults = await runEvalAsTest(server, placed, options);
        if (faults) throw errorAt(file.path, placed.line, 'The eval did not pass.', faults);
      },
    );
  }
};

function fileFor(caller: Caller, given: string | URL): string {
  if (given instanceof URL) return fileURLToPath(given);
  const paths = ancestors(dirname(caller.path)).map((folder) => resolve(folder, given));
  return paths.find((path) => existsSync(path)) ?? given;
}

/** Playwright's report then shows the lines of the user's file, and not ours. */
function errorAt(path: string, line: number, summary: string, faults: Line[]): Error {
  const error = new Error(`${summary}\n${asPlainText(faults)}`);
  error.stack = `Error: ${error.message}\n    at ${resolve(path)}:${line}:1`;
  return error;
}
