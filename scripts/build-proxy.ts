import { copyFile, rm } from 'node:fs/promises';
import { build } from 'esbuild';

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: { cli: 'proxy/cli/main.ts', demo: 'examples/demo/server.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  external: ['bufferutil', 'utf-8-validate'],
  // Bundled CommonJS dependencies expect these.
  banner: {
    js: [
      "import { createRequire as createCommonJsRequire } from 'node:module';",
      'const require = createCommonJsRequire(import.meta.url);',
    ].join('\n'),
  },
  define: { __filename: 'import.meta.filename' },
  logLevel: 'warning',
});
await copyFile('proxy/launch/serve_object.py', 'dist/serve_object.py');
