import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,proxy,components,scripts,tests}/**/*.test.ts'],
    globalSetup: ['tests/support/global-setup.ts'],
    setupFiles: ['tests/support/seed.ts'],
    maxWorkers: '100%',
    testTimeout: 30_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
});
