import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { tallyOf } from '@/lib/skills/outcome-text';
import { formatInteger } from '@/lib/text/units';
import type { Driver } from '@/proxy/driver/driver';
import { MAX_VERIFIED } from '@/proxy/skills/verify-skill';
import { probeRefusals, verifySkills } from '@/proxy/skills/verify-skills';
import { attempt, type Attempt } from './run-check';

const FAULTY: Diagnosis = {
  cause: msg`The server does not serve its skills as the specification requires.`,
  evidence: [],
  fix: msg`Correct the problems whose rule begins with "skill-".`,
};

/** Verifies the listed skills. Their faults are problems, and fail the step unless they are silenced. */
export async function skillsStep(driver: Driver): Promise<Attempt> {
  const skills = driver.connection.trace.history.skills?.all ?? [];
  const { verdict, failure } = await attempt(driver, async () => {
    await verifySkills(driver, skills);
    await probeRefusals(driver, skills);
    return [];
  });
  const outcomes = skills.map((held) => held.outcome ?? held.verdict().outcome);
  const isCutShort = !failure && outcomes.includes('incomplete');
  const tally = tallyOf(outcomes) || msg`none listed`;
  const detail = isCutShort
    ? msg`${tally}: the limit is ${formatInteger(MAX_VERIFIED.files)} files and ${MAX_VERIFIED.bytes / 2 ** 20} MiB`
    : tally;
  const isFaulty = driver
    .problems()
    .some(({ rule }) => rule.severity === 'error' && rule.id.startsWith('skill-'));
  if (failure || !isFaulty) return { verdict: { ...verdict, detail }, failure };
  return { verdict: { ...verdict, detail, status: 'failed', diagnosis: FAULTY } };
}
