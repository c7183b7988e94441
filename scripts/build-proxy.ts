import { copyFile, rm, writeFile } from 'node:fs/promises';
import { build, type BuildOptions } from 'esbuild';
import * as z from 'zod';
import { checksFileSchema } from '@/lib/checks/check';

const COMMON: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  // The UMD build of jsonc-parser hides its imports from a bundler.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  external: ['bufferutil', 'utf-8-validate', '@playwright/test'],
  logLevel: 'warning',
};

await rm('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...COMMON,
    entryPoints: { cli: 'proxy/cli/main.ts', demo: 'examples/demo/server.ts' },
    outdir: 'dist',
    splitting: true,
    format: 'esm',
    // Bundled CommonJS dependencies expect these. Every chunk gets the banner, so it does no work at once.
    banner: {
      js: "const require = (id) => process.getBuiltinModule('node:module').createRequire(import.meta.url)(id);",
    },
    define: { __filename: 'import.meta.filename' },
  }),
  // One CommonJS file serves `require` and `import` alike, so a project never has two sets of fixtures.
  build({
    ...COMMON,
    entryPoints: ['proxy/playwright/index.ts'],
    outfile: 'dist/playwright.cjs',
    format: 'cjs',
    banner: {
      js: "'use strict';const moduleUrl = require('node:url').pathToFileURL(__filename).href;",
    },
    define: { 'import.meta.url': 'moduleUrl' },
  }),
]);
await copyFile('proxy/playwright/public.ts', 'dist/playwright.d.cts');
await copyFile('proxy/launch/serve_object.py', 'dist/serve_object.py');
await writeFile(
  'dist/checks.schema.json',
  JSON.stringify(z.toJSONSchema(checksFileSchema, { target: 'draft-7' }), undefined, 2),
);
