import type { Page } from '@playwright/test';
import { startCli } from '@/tests/support/cli';
import type { Defer } from '@/tests/support/paths';

const ROUNDS = 11;

export function printMedian(name: string, measure: () => Promise<number>): Promise<void> {
  return printMedians({ [name]: measure });
}

/** The measures take turns, so that a slow spell of the machine falls on all alike. */
export async function printMedians(measures: Record<string, () => Promise<number>>): Promise<void> {
  const series = Object.entries(measures).map(([name, measure]) => ({
    name,
    measure,
    times: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++)
    for (const { measure, times } of series) times.push(Math.round(await measure()));
  for (const { name, times } of series) {
    times.sort((a, b) => a - b);
    console.log(`${name}: median ${String(times[(ROUNDS - 1) / 2])} ms, of ${times.join(' ')}`);
  }
}

/** Does what the work has deferred once it ends, last first. */
export async function cleaningUp<T>(work: (defer: Defer) => Promise<T>): Promise<T> {
  const cleanUps: (() => unknown)[] = [];
  try {
    return await work((cleanUp) => cleanUps.unshift(cleanUp));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

/** Starts the built program, and sends the page to its link. */
export async function inspect(page: Page, target: string, defer: Defer): Promise<void> {
  const { link } = await startCli(['--port', '0', target], defer);
  await page.goto(link, { waitUntil: 'commit' });
}

/** Resolves in the frame after the text has appeared in the first element that the selector matches. */
export async function painted(page: Page, selector: string, text = ''): Promise<void> {
  await page.waitForFunction(
    (sought) => document.querySelector(sought.selector)?.textContent.includes(sought.text),
    { selector, text },
  );
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
