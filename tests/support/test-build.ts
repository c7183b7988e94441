import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { PROXY_BUNDLE } from '@/scripts/proxy-bundle';
import { ROOT, TEST_BUILD, testServer } from './paths';

const SDK_SERVERS = [
  'echo',
  'interactive-legacy',
  'interactive-modern',
  'legacy',
  'modern',
  'sdk-skills',
  'serves-http',
];

export async function buildForTests() {
  rmSync(TEST_BUILD, { recursive: true, force: true });
  const servers = Object.fromEntries(SDK_SERVERS.map((name) => [name, testServer(`${name}.ts`)]));
  await Promise.all([bundleScripts('servers', servers), bundleWithSmallLimits()]);
  writeFileSync(join(TEST_BUILD, 'package.json'), '{ "type": "commonjs" }\n');
}

/** For scripts that are started many times. Through tsx, each start takes several times as long. */
export function bundleScripts(folder: string, input: Record<string, string>) {
  return build({
    ...PROXY_BUNDLE,
    cwd: ROOT,
    input,
    // The project's tsconfig.json leaves the tests out, so its alias has to be asked for.
    tsconfig: join(ROOT, 'tsconfig.json'),
    output: {
      dir: join(TEST_BUILD, folder),
      entryFileNames: '[name].mjs',
      chunkFileNames: '[name]-[hash].mjs',
    },
  });
}

/** The program, with `small-limits.ts` in place of its limits. */
function bundleWithSmallLimits() {
  const smallLimits = join(ROOT, 'tests', 'support', 'small-limits.ts');
  return build({
    ...PROXY_BUNDLE,
    cwd: ROOT,
    input: { cli: PROXY_BUNDLE.input.cli },
    plugins: [
      ...PROXY_BUNDLE.plugins,
      {
        name: 'small-limits',
        resolveId: { filter: { id: /^@\/lib\/limits$/ }, handler: () => smallLimits },
      },
    ],
    output: { dir: TEST_BUILD, format: 'cjs', strict: true },
  });
}
