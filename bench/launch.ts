import type { Browser } from '@playwright/test';
import { cleaningUp, inspect, painted, printMedian } from './measure';

const TARGETS = ['--demo', 'tests/servers/legacy.ts'];

/** From starting the program until a browser that was already open has painted the tools. */
export async function benchLaunch(browser: Browser): Promise<void> {
  for (const target of TARGETS) {
    await printMedian(`Launch, ${target}`, () =>
      cleaningUp(async (defer) => {
        const page = await browser.newPage();
        defer(() => page.close());
        const started = performance.now();
        await inspect(page, target, defer);
        await painted(page, '[role=option]');
        return performance.now() - started;
      }),
    );
  }
}
