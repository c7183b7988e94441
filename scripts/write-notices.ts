import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build } from 'rolldown';
import { PROXY_BUNDLE } from './proxy-bundle';

// The package ships its libraries inside its bundles, so it must ship their licences too.

/** Those that reach the page without being imported by its code. */
const UNIMPORTED = [
  'next',
  'tailwindcss',
  '@fontsource-variable/inter',
  '@fontsource-variable/jetbrains-mono',
];

const { output } = await build({
  ...PROXY_BUNDLE,
  input: [
    ...Object.values(PROXY_BUNDLE.input),
    'app/page.tsx',
    'components/state/schema-worker.ts',
  ],
  write: false,
  logLevel: 'silent',
});
const folders = new Set([
  ...output
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
    .flatMap(
      (file) =>
        /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(
          relative('.', file).replaceAll(sep, '/'),
        ) ?? [],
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
