import type { Browser } from '@playwright/test';
import { inspecting, painted, printMedian } from './measure';

const TARGETS = ['--demo', 'tests/servers/legacy.ts'];

/** From starting the program until a browser that was already open has painted the tools. */
export async function benchLaunch(browser: Browser): Promise<void> {
  for (const target of TARGETS) {
    await printMedian(`Launch, ${target}`, async () => {
      const page = await browser.newPage();
      const started = performance.now();
      const elapsed = await inspecting(page, target, async () => {
        await painted(page, '[role=option]');
        return performance.now() - started;
      });
      await page.close();
      return elapsed;
    });
  }
}
