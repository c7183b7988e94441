import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,proxy,components,scripts,tests}/**/*.test.ts'],
    tags: [{ name: 'extended', description: 'Slow. It runs in `npm run test:extended`.' }],
    globalSetup: ['tests/support/global-setup.ts', 'tests/support/offline-setup.ts'],
    setupFiles: ['tests/support/seed.ts'],
    // One more than there are cores, since many tests wait for a process or a timeout.
    maxWorkers: availableParallelism() + 1,
    // Loading the SDK and the rules anew for each file would take longer than most files do.
    isolate: false,
    testTimeout: 30_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
});
