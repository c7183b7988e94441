import { setTimeout as delay } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { appExample } from '@/tests/support/app-examples';
import { OURS, peerAt, type Contender } from './contenders';
import { cleaningUp, compare, newPage, type Bench, type Measure } from './measure';

/** A user takes at least this long from choosing a tool to running it. */
const READING_MS = 1000;

/** Runs in every frame. The example's view shows a timestamp once it has the tool's result. */
const WATCH = `if (window !== top) (function look() {
  if (/\\d{4}-\\d\\d-\\d\\dT/.test(document.body?.innerText ?? ''))
    setTimeout(() => viewShown(performance.timeOrigin + performance.now()));
  else requestAnimationFrame(look);
})()`;

export async function benchAppView({ browser, peer }: Bench): Promise<void> {
  const server = await appExample('basic-vanillajs');
  const showing =
    (contender: Contender, prepare: (page: Page) => Promise<Locator>): Measure =>
    () =>
      cleaningUp(async (defer) => {
        const page = await newPage(browser, defer);
        let onShown: (time: number) => void;
        const shown = new Promise<number>((resolve) => (onShown = resolve));
        await page.exposeFunction('viewShown', (time: number) => {
          onShown(time);
        });
        await page.addInitScript(WATCH);
        await contender.open(page, server, defer);
        const button = await prepare(page);
        await button.waitFor();
        await delay(READING_MS);
        const clicked = await button.evaluate((element: HTMLElement) => {
          const time = performance.timeOrigin + performance.now();
          element.click();
          return time;
        });
        return (await shown) - clicked;
      });
  await compare(
    "Run to an app's first view on screen, with its result",
    {
      ours: showing(OURS, (page) => OURS.prepare(page, 'get-time')),
      peer: peer === undefined ? undefined : showing(peerAt(peer), appInPeer),
    },
    7,
  );
}

/** Choosing an app that has no arguments runs it. */
async function appInPeer(page: Page): Promise<Locator> {
  await page.locator('label', { hasText: /^Apps$/ }).click();
  return page.getByRole('button', { name: /^Get Time Returns/ });
}
