// Runs --cli and the official Inspector with the same arguments, and compares what a script sees.
import { expect } from 'vitest';
import { runCli } from '../../support/cli';
import { run } from '../../support/installs';
import { officialEnvironment } from '../../support/official';
import { lastError } from '../../support/official-cases';
import { scratchFolder } from '../../support/paths';
import { defer, test } from './field-test';
import { officialInspector } from './official-inspector';

export async function runBoth(need, target: string[], flags: string, variables = {}) {
  const official = await need(officialInspector);
  const args = ['--cli', ...target, '--method', ...flags.split(' ')];
  const env = {
    ...officialEnvironment(scratchFolder(defer)),
    MCP_INSPECTOR_SECRET_STORE: 'file',
    MCP_CATALOG_PATH: undefined,
    ...variables,
  };
  const both = await Promise.all([
    runCli(args, defer, { env }),
    run([...official, ...args], { env }),
  ]);
  return both.map(({ code, stdout, stderr }) => {
    const error = code === 0 ? undefined : lastError(stderr);
    return { code, stdout, error: error && { code: error.code, message: typeof error.message } };
  });
}

/** A test for each row of exit code, flags and target, in which stdout must be the same bytes. */
export function same(rows, formats = ['', ' --format json']) {
  for (const [code, flags, target] of rows)
    for (const format of formats)
      test(`exit code ${code}: --method ${flags}${format}`, async ({ need }) => {
        const [ours, theirs] = await runBoth(need, await target(), flags + format);
        expect(ours).toEqual(theirs);
        expect(ours.code).toBe(code);
      });
}
