import { setTimeout as delay } from 'node:timers/promises';
import type { Check } from '@/lib/checks/check';
import { judge, type Mismatch } from '@/lib/checks/judge';
import type { Verdict } from '@/lib/checks/report';
import { InputError } from '@/lib/errors';
import { stringAt } from '@/lib/json/value';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { stderrOf } from '@/proxy/driver/recorded';

/** stderr is a pipe of its own, and what was written before an answer may be read after it. */
const STDERR_LAG_MS = 20;

export interface Attempt {
  verdict: Verdict;
  /** Set if there was no answer to judge. */
  failure?: Failure;
}

export async function runCheck(
  driver: Driver,
  { method, params, expect = {} }: Check,
): Promise<Attempt> {
  // What must come before the request does not count toward its time.
  const preparation = await attempt(driver, () => driver.prepareFor(method, params).then(() => []));
  if (preparation.failure) return preparation;
  const { verdict, failure } = await attempt(driver, async (elapsed) =>
    judge(expect, await driver.request(method, params), elapsed()),
  );
  // A check that expects an error would otherwise hold in silence once its tool is renamed.
  const isUnlisted =
    method === 'tools/call' &&
    !failure &&
    !driver.connection.catalog.tool(stringAt(params, 'name'));
  return {
    verdict: isUnlisted ? { ...verdict, detail: 'The server does not list this tool.' } : verdict,
    failure,
  };
}

/** Times some work with a server. It passes unless it finds a mismatch or fails. */
export async function attempt(
  driver: Driver,
  work: (elapsed: () => number) => Promise<Mismatch[]>,
): Promise<Attempt> {
  const started = performance.now();
  const elapsed = (): number => performance.now() - started;
  const found = await work(elapsed).catch(asFailure);
  const ms = Math.round(elapsed() * 10) / 10;
  const [mismatches, failure] = found instanceof Failure ? [[], found] : [found];
  if (mismatches.length === 0 && !failure)
    return { verdict: { status: 'passed', ms, mismatches, stderr: [] } };
  await delay(STDERR_LAG_MS);
  const stderr = stderrOf(driver.connection.trace);
  return {
    verdict: { status: 'failed', ms, mismatches, diagnosis: failure?.diagnosis, stderr },
    failure,
  };
}

function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof InputError)) throw error;
  return new Failure('error', {
    cause: 'The request could not be sent.',
    evidence: [],
    fix: error.message,
  });
}
