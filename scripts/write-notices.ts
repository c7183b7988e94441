import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

// The package ships its libraries inside its bundles, so it must ship their licences too.

/** Those that reach the page without being imported by its code. */
const UNIMPORTED = [
  'next',
  'tailwindcss',
  '@fontsource-variable/inter',
  '@fontsource-variable/jetbrains-mono',
];

const { metafile } = await build({
  entryPoints: [
    'proxy/cli/main.ts',
    'examples/demo/server.ts',
    'app/page.tsx',
    'components/state/schema-worker.ts',
  ],
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  write: false,
  metafile: true,
  logLevel: 'error',
});
const folders = new Set([
  ...Object.keys(metafile.inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  ),
  ...UNIMPORTED.map((name) => `node_modules/${name}`),
]);

const notices = [...folders].sort().map((folder) => {
  const { name, version, license } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  ) as Record<string, string>;
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  return [
    [name, version, license].join(' '),
    ...files.map((file) => readFileSync(join(folder, file), 'utf8')),
  ].join('\n\n');
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n`));
