import { fileURLToPath } from 'node:url';
import type { InputOptions } from 'rolldown';
import { lazyImports } from './lazy-imports';

export const PROXY_BUNDLE = {
  input: {
    cli: 'proxy/cli/bin.ts',
    demo: 'examples/demo/server.ts',
    playwright: 'proxy/playwright/index.ts',
    watchdog: 'proxy/process/windows/watchdog.ts',
    'yaml-parser': 'proxy/store/yaml-parser.ts',
  },
  platform: 'node',
  transform: { target: 'node20.19' },
  resolve: {
    alias: {
      // The UMD build of jsonc-parser hides its imports from a bundler.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      // These two patch the whole process as they load.
      'graceful-fs': 'fs',
      'signal-exit': fileURLToPath(new URL('on-exit.ts', import.meta.url)),
    },
  },
  // Each of these takes 4 to 10 ms to load, and most starts use none of them.
  plugins: [
    lazyImports({
      '@modelcontextprotocol/client/validators/ajv': [
        'addFormats',
        'Ajv',
        'AjvJsonSchemaValidator',
      ],
      'cross-spawn': ['default'],
      'magic-bytes.js': ['filetypemime'],
      'node:crypto': ['createHash', 'createHmac', 'randomBytes', 'randomUUID', 'timingSafeEqual'],
      'proper-lockfile': ['lockSync', 'unlockSync'],
      which: ['default'],
      'write-file-atomic': ['default'],
    }),
  ],
  external: ['bufferutil', 'utf-8-validate', '@playwright/test'],
} satisfies InputOptions;
