import type { InputOptions } from 'rolldown';

export const PROXY_BUNDLE = {
  input: {
    cli: 'proxy/cli/bin.ts',
    demo: 'examples/demo/server.ts',
    playwright: 'proxy/playwright/index.ts',
    watchdog: 'proxy/process/windows/watchdog.ts',
  },
  platform: 'node',
  transform: { target: 'node20.19' },
  // The UMD build of jsonc-parser hides its imports from a bundler.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  external: ['bufferutil', 'utf-8-validate', '@playwright/test'],
} satisfies InputOptions;
