import { setTimeout as delay } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { messageOf } from '@/lib/errors';
import type { Defer } from '@/tests/support/paths';

const GIVE_UP_MS = 45_000;

/** A new tab keeps both cores busy for a moment, which is no contender's doing. */
const NEW_TAB_MS = 600;

export interface Bench {
  browser: Browser;
  /** The official Inspector's launcher, if it can run. */
  peer: string | undefined;
}

export type Measure = () => Promise<number>;

/** The measures take turns, so that a slow spell of the machine falls on all alike. Ratios are the first's. */
export async function compare(
  title: string,
  measures: Partial<Record<string, Measure>>,
  rounds = 11,
): Promise<void> {
  const series = Object.entries(measures).flatMap(([name, measure]) =>
    measure ? { name, measure, times: [] as number[], fault: '' } : [],
  );
  for (let round = 0; round < rounds; round++) {
    for (const one of series.filter(({ fault }) => !fault)) {
      const late = delay(GIVE_UP_MS, `given up after ${GIVE_UP_MS / 1000} s`, { ref: false });
      const time = await Promise.race([one.measure(), late]).catch(
        (error: unknown) => messageOf(error).split('\n')[0] ?? '',
      );
      if (typeof time === 'number') one.times.push(time);
      else one.fault = `${time}, in round ${round + 1}`;
    }
  }
  const first = median(series[0]?.times ?? []);
  const parts = series.map(({ name, times, fault }, index) => {
    const ratio = index > 0 ? ` (${(first / median(times)).toFixed(3)}×)` : '';
    return `${name} ${fault || `${Number(median(times).toPrecision(3))} ms${ratio}`}`;
  });
  console.log(`${title}: ${parts.join('; ')}`);
}

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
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

/** With an empty cache. */
export async function newPage(browser: Browser, defer: Defer): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(GIVE_UP_MS);
  defer(() => page.close());
  await delay(NEW_TAB_MS);
  return page;
}
