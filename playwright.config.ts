import { defineConfig } from '@playwright/test';
import { findQuickestChromium } from './tests/support/chromium';

export default defineConfig({
  testDir: 'tests/e2e',
  globalSetup: ['./tests/support/global-setup.ts', './tests/support/install-chromium.ts', './tests/support/offline-setup.ts'],
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // One more than there are cores in CI, since a test often waits.
  workers: 3,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    // A worker's tests share a page and its process. Playwright clears the storage between them.
    reuseContext: true,
    launchOptions: { executablePath: findQuickestChromium(), args: ['--process-per-site'] },
  },
});
