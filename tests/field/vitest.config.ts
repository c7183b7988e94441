import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const ROOT = join(import.meta.dirname, '..', '..');

export default defineConfig({
  root: ROOT,
  resolve: { alias: { '@': ROOT } },
  test: {
    include: ['tests/field/**/*.field.ts', 'tests/proxy/limits.test.ts'],
    tags: [{ name: 'extended' }],
    globalSetup: ['tests/support/global-setup.ts', 'tests/field/support/install-packed.ts'],
    setupFiles: ['tests/support/seed.ts'],
    maxWorkers: '100%',
    // It prints each test, and the reason for each that was skipped.
    reporters: 'verbose',
    // The first test to need a program waits for its download.
    testTimeout: 900_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});
