import { chmod, copyFile, cp, rm, writeFile } from 'node:fs/promises';
import { build } from 'rolldown';
import * as z from 'zod';
import { CHECKS_FORMAT } from '@/lib/checks/read';
import { EVALS_FORMAT } from '@/lib/evals/read';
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
for (const { key, fileSchema } of [CHECKS_FORMAT, EVALS_FORMAT]) {
  const schema = z.toJSONSchema(fileSchema, { target: 'draft-7' });
  await writeFile(`dist/${key}.schema.json`, JSON.stringify(schema, undefined, 2));
}
