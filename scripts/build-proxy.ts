import { chmod, copyFile, cp, rm, writeFile } from 'node:fs/promises';
import { build } from 'rolldown';
import * as z from 'zod';
import { checksFileSchema } from '@/lib/checks/check';
import { PROXY_BUNDLE } from './proxy-bundle';

await rm('dist', { recursive: true, force: true });
await build({
  ...PROXY_BUNDLE,
  output: {
    dir: 'dist',
    // It loads faster than ES modules, and gives a project that uses both `require` and `import` one
    // set of fixtures.
    format: 'cjs',
    strict: true,
    entryFileNames: ({ name }) => (name === 'playwright' ? '[name].cjs' : '[name].js'),
    // Names stay, for a readable stack.
    minify: { mangle: false, codegen: { removeWhitespace: false } },
  },
});
await writeFile('dist/package.json', '{ "type": "commonjs" }\n');
await chmod('dist/cli.js', 0o755);
await copyFile('proxy/playwright/public.ts', 'dist/playwright.d.cts');
await cp('proxy/launch/python-scripts', 'dist', {
  recursive: true,
  filter: (path) => !path.endsWith('__pycache__'),
});
await writeFile(
  'dist/checks.schema.json',
  JSON.stringify(z.toJSONSchema(checksFileSchema, { target: 'draft-7' }), undefined, 2),
);
