import { setTimeout as delay } from 'node:timers/promises';
import type { Check } from '@/lib/checks/check';
import { judge, type Mismatch } from '@/lib/checks/judge';
import { keepValues } from '@/lib/checks/keep';
import type { Verdict } from '@/lib/checks/report';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringAt, type Json } from '@/lib/json/value';
import type { Driver } from '@/proxy/driver/driver';
import { tracebackSince } from '@/proxy/driver/failed-call';
import { Failure } from '@/proxy/driver/failure';
import { stderrOf } from '@/proxy/driver/recorded';
import { AnswerScript } from './answer-script';
import { diagnoseMissingItem } from './missing-item';

/** stderr is a separate pipe, so text written before an answer may arrive after the answer. */
const STDERR_LAG_MS = 20;

export interface Attempt {
  verdict: Verdict;
  /** Set if there was no answer to judge. */
  failure?: Failure;
  /** The values that the check took from its answer, by name. */
  kept?: Map<string, Json>;
}

/** Any kept values must be in their places already, as `CheckSequence` puts them. */
export async function runCheck(driver: Driver, check: Check): Promise<Attempt> {
  const { method, params, expect = {} } = check;
  // The preparation does not count toward the check's duration.
  let diagnosis: Diagnosis | undefined;
  const preparation = await attempt(driver, async () => {
    await driver.prepareFor(method, params);
    diagnosis = await diagnoseMissingItem(driver, check);
    return [];
  });
  if (preparation.failure) return preparation;
  if (diagnosis) return { verdict: { ...preparation.verdict, status: 'failed', diagnosis } };
  const script = new AnswerScript(check.answers);
  let kept: Attempt['kept'];
  const { verdict, failure } = await attempt(driver, async (elapsed) => {
    const outcome = await driver.answering(script.next, () => driver.request(method, params));
    const mismatches = judge(expect, outcome, elapsed());
    // An answer that is wrong lacks the values and the questions too, which would only add noise.
    if (mismatches.length > 0) return mismatches;
    const keeping = keepValues(check, outcome);
    kept = keeping.values;
    return [...keeping.mismatches, ...script.mismatches];
  });
  // The tool may work, but no host will offer it to a model.
  const isUnlisted =
    method === 'tools/call' &&
    !failure &&
    !expect.unlisted &&
    !driver.connection.catalog.tool(stringAt(params, 'name'));
  const note = verdict.status === 'failed' ? script.note : undefined;
  const detail = isUnlisted ? msg`The server does not list this tool.` : note;
  return { verdict: detail === undefined ? verdict : { ...verdict, detail }, failure, kept };
}

/** Runs and times `work`. The verdict is "passed" unless `work` returns a mismatch or throws. */
export async function attempt(
  driver: Driver,
  work: (elapsed: () => number) => Promise<Mismatch[]>,
): Promise<Attempt> {
  const { trace } = driver.connection;
  const earlierCall = trace.history.model.calls.latest;
  const started = performance.now();
  const elapsed = (): number => performance.now() - started;
  const found = await work(elapsed).catch(asFailure);
  const ms = Math.round(elapsed() * 10) / 10;
  const [mismatches, failure] = found instanceof Failure ? [[], found] : [found];
  if (mismatches.length === 0 && !failure)
    return { verdict: { status: 'passed', ms, mismatches, stderr: [] } };
  await delay(STDERR_LAG_MS);
  const [stderr, traceback] = [stderrOf(trace), tracebackSince(trace, earlierCall)];
  return {
    verdict: { status: 'failed', ms, mismatches, diagnosis: failure?.diagnosis, stderr, traceback },
    failure,
  };
}

export function attemptToConnect(driver: Driver): Promise<Attempt> {
  return attempt(driver, () => driver.connected().then(() => []));
}

function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof InputError)) throw error;
  return new Failure('error', {
    cause: msg`The request could not be sent.`,
    evidence: [],
    fix: error.message,
  });
}
