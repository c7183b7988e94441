import { chromium } from '@playwright/test';
import { findChromium } from '@/tests/support/chromium';
import { benchLaunch } from './launch';
import { benchSave } from './save';

const browser = await chromium.launch({ executablePath: findChromium() });
for (const bench of [benchLaunch, benchSave]) await bench(browser);
await browser.close();
