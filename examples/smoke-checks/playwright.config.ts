import { defineConfig } from '@playwright/test';

export default defineConfig({
  fullyParallel: true,
  // Unset, it is the browser that `playwright install` fetched.
  use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
});
