import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { findQuickestChromium } from '../support/chromium';
import installChromium from '../support/install-chromium';
import { run } from '../support/installs';
import { ROOT, scratchFolder } from '../support/paths';
import { defer, test } from './support/field-test';

const COMMON_JS_SPEC = `import { expect, test, testChecks } from 'mcp-inspect/playwright';
test.use({ mcpServer: { target: 'server.ts' } });
testChecks();
test('from CommonJS', async ({ mcp }) => {
  const names: string[] = (await mcp.listTools()).tools.map(({ name }) => name);
  expect(names).toContain('to_fahrenheit');
});
`;

const manifestOf = (folder: string) =>
  JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));

test('the example project passes with the packed program, and fails once its server is broken', async () => {
  installChromium();
  const project = scratchFolder(defer);
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?!config_(?:registry|cache))|PW|TEST_|VITEST|\w+_COLOR)/.test(name),
  );
  const env = {
    ...Object.fromEntries(outer),
    CHROMIUM_PATH: findQuickestChromium(),
    MCP_INSPECT_HOME: scratchFolder(defer),
  };
  const inProject = (...words: string[]) => run(words, { cwd: project, env });
  const install = async (...packages: string[]) =>
    expect(
      await inProject('npm', 'install', '-D', '--prefer-offline', '--no-audit', ...packages),
    ).toMatchObject({ code: 0 });
  const playwright = async (...args: string[]) => {
    const flags = ['--reporter=json', '--workers=2', ...args];
    const { stats, suites } = JSON.parse(
      (await inProject('npx', 'playwright', 'test', ...flags)).stdout,
    );
    return { stats, first: suites[0].suites?.[0].specs[0].tests[0].results[0] };
  };

  cpSync(join(ROOT, 'examples', 'smoke-checks'), project, { recursive: true });
  const newest = manifestOf('node_modules/@playwright/test').version;
  await install(process.env.TEST_TARBALL, `@playwright/test@${newest}`);

  writeFileSync(join(project, 'z.spec.cts'), COMMON_JS_SPEC);
  const tsc = [
    join(ROOT, 'node_modules/typescript/bin/tsc'),
    ...['--noEmit', '--strict', '--module', 'node16'],
    ...['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node'],
  ];
  expect(await inProject(process.execPath, ...tsc, 'server.spec.ts', 'z.spec.cts')).toMatchObject({
    code: 0,
    stdout: '',
  });
  expect(await inProject('npm', 'run', 'check')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('pass  water boils'),
  });
  expect((await inProject('npx', 'playwright', 'test', '--list')).stdout).toMatch(
    /server\.spec\.ts:\d+:\d+ › saved checks › water.*z\.spec\.cts:3:\d+ › water/s,
  );
  expect((await playwright('--grep-invert', 'cts.*(water|zero)')).stats).toMatchObject({
    expected: 5,
    unexpected: 0,
  });

  const server = join(project, 'server.ts');
  writeFileSync(server, readFileSync(server, 'utf8').replace('* 9) / 5', '* 2)'));
  const reason = /fahrenheit\n.*expected \| 212\n.*actual +\| 232\n.*stderr:\n.*converting 100/;
  expect(await inProject('npm', 'run', 'check')).toMatchObject({
    code: 6,
    stdout: expect.stringMatching(reason),
  });
  const { stats, first } = await playwright('server.spec.ts', '--grep', 'water boils');
  expect([stats.unexpected, first.error.message]).toEqual([1, expect.stringMatching(reason)]);
  const attached = (name: string) => first.attachments.find((one) => one.name === name);
  expect(atob(attached('server-stderr').body)).toBe('converting 100');
  expect(readFileSync(attached('mcp-trace').path, 'utf8')).toMatch(/"mcp-inspect-trace".*232/s);

  const oldest = manifestOf('.').peerDependencies['@playwright/test'].replace('>=', '');
  await install(`@playwright/test@${oldest}`);
  expect((await playwright('--grep', 'from CommonJS')).stats).toMatchObject({ expected: 1 });
});
