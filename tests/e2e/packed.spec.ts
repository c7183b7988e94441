import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import spawn from 'cross-spawn';
import { findChromium } from '../support/chromium';
import { ROOT, scratchFolder } from '../support/paths';
import { packInto } from '../support/tarball';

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
  test.setTimeout(300_000);
  const cleanUps: (() => unknown)[] = [];
  const [packed, project, home] = [0, 1, 2].map(() =>
    scratchFolder((cleanUp) => cleanUps.push(cleanUp)),
  );
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?!config_(?:registry|cache))|PW|TEST_|\w+_COLOR)/.test(name),
  );
  const env = {
    ...Object.fromEntries(outer),
    CHROMIUM_PATH: findChromium(),
    MCP_INSPECT_HOME: home,
  };
  const run = (cwd: string, command: string, ...args: string[]) => {
    const { status, stdout, stderr } = spawn.sync(command, args, { cwd, env, encoding: 'utf8' });
    return { status, stdout, stderr };
  };
  const install = (...packages: string[]) =>
    expect(
      run(project, 'npm', 'install', '-D', '--prefer-offline', '--no-audit', ...packages),
    ).toMatchObject({ status: 0 });
  const playwright = (...args: string[]) => {
    const { stats, suites } = JSON.parse(
      run(project, 'npx', 'playwright', 'test', '--reporter=json', '--workers=2', ...args).stdout,
    );
    return { stats, first: suites[0].suites?.[0].specs[0].tests[0].results[0] };
  };

  try {
    const tarball = packInto(packed);
    cpSync(join(ROOT, 'examples', 'smoke-checks'), project, { recursive: true });
    install(tarball, `@playwright/test@${manifestOf('node_modules/@playwright/test').version}`);

    writeFileSync(join(project, 'z.spec.cts'), COMMON_JS_SPEC);
    const tsc = [
      join(ROOT, 'node_modules/typescript/bin/tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'node16',
      '--typeRoots',
      join(ROOT, 'node_modules/@types'),
      '--types',
      'node',
    ];
    expect(run(project, process.execPath, ...tsc, 'server.spec.ts', 'z.spec.cts')).toMatchObject({
      status: 0,
      stdout: '',
    });
    expect(run(project, 'npm', 'run', 'check')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('pass  water boils'),
    });
    expect(run(project, 'npx', 'playwright', 'test', '--list').stdout).toMatch(
      /server\.spec\.ts:\d+:\d+ › saved checks › water.*z\.spec\.cts:3:\d+ › water/s,
    );
    expect(playwright('--grep-invert', 'cts.*(water|zero)').stats).toMatchObject({
      expected: 5,
      unexpected: 0,
    });

    const server = join(project, 'server.ts');
    writeFileSync(server, readFileSync(server, 'utf8').replace('* 9) / 5', '* 2)'));
    const reason = /fahrenheit\n.*expected \| 212\n.*actual +\| 232\n.*stderr:\n.*converting 100/;
    expect(run(project, 'npm', 'run', 'check')).toMatchObject({
      status: 6,
      stdout: expect.stringMatching(reason),
    });
    const { stats, first } = playwright('server.spec.ts', '--grep', 'water boils');
    expect([stats.unexpected, first.error.message]).toEqual([1, expect.stringMatching(reason)]);
    const attached = (name: string) => first.attachments.find((one) => one.name === name);
    expect(atob(attached('server-stderr').body)).toBe('converting 100');
    expect(readFileSync(attached('mcp-trace').path, 'utf8')).toMatch(/"mcp-inspect-trace".*232/s);

    const oldest = manifestOf('.').peerDependencies['@playwright/test'].replace('>=', '');
    install(`@playwright/test@${oldest}`);
    expect(playwright('--grep', 'from CommonJS').stats).toMatchObject({ expected: 1 });
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
});
