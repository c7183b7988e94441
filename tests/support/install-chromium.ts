import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { findQuickestChromium } from './chromium';

export default function installChromium() {
  if (findQuickestChromium()) return;
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  execFileSync(process.execPath, [playwright, 'install', '--only-shell', 'chromium'], {
    stdio: 'inherit',
  });
}
