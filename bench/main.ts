import { chromium, type Browser } from '@playwright/test';
import { findChromium } from '@/tests/support/chromium';
import { benchLaunch } from './launch';
import { benchList } from './list';
import { benchSave } from './save';
import { benchTap } from './tap';

const BENCHES: Record<string, (browser: Browser) => Promise<void>> = {
  launch: benchLaunch,
  save: benchSave,
  list: benchList,
  tap: benchTap,
};

const named = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: findChromium() });
for (const [name, bench] of Object.entries(BENCHES))
  if (named.length === 0 || named.includes(name)) await bench(browser);
await browser.close();
