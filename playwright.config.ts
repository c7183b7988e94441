import { defineConfig } from '@playwright/test';
import { findQuickestChromium } from './tests/support/chromium';
import { IS_FIELD_TEST } from './tests/support/paths';

/** A test's page is short-lived, so these save more processor time than they cost. */
const QUICK_FLAGS = [
  '--process-per-site',
  '--js-flags=--no-opt --no-maglev --single-threaded-gc',
  '--disable-gpu',
  '--in-process-gpu',
];

export default defineConfig({
  testDir: 'tests/e2e',
  globalSetup: [
    './tests/support/global-setup.ts',
    './tests/support/install-chromium.ts',
    './tests/support/offline-setup.ts',
  ],
  // The tests that move 50 MB or more through the page are among the field tests.
  ...(IS_FIELD_TEST ? { grep: /@large/ } : { grepInvert: /@large/ }),
  // The built program is not in node_modules here, so Playwright would spend seconds compiling it.
  build: { external: ['**/dist/**'] },
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    // A worker's tests share a page and its process. Playwright clears the storage between them.
    reuseContext: true,
    launchOptions: { executablePath: findQuickestChromium(), args: QUICK_FLAGS },
  },
});
