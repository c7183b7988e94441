import { tallyOf } from '@/lib/skills/outcome-text';
import { formatInteger } from '@/lib/text/units';
import type { Driver } from '@/proxy/driver/driver';
import { MAX_VERIFIED } from '@/proxy/skills/verify-skill';
import { probeRefusals, verifySkills } from '@/proxy/skills/verify-skills';
import { attempt, type Attempt } from './run-check';

const LIMIT = `the limit is ${formatInteger(MAX_VERIFIED.files)} files and ${MAX_VERIFIED.bytes / 2 ** 20} MiB`;

/** Verifies the listed skills. Their faults are problems, which fail the run unless they are silenced. */
export async function skillsStep(driver: Driver): Promise<Attempt> {
  const skills = driver.connection.trace.history.skills?.all ?? [];
  const { verdict, failure } = await attempt(driver, async () => {
    await verifySkills(driver, skills);
    await probeRefusals(driver, skills);
    return [];
  });
  const outcomes = skills.map((held) => held.outcome ?? held.verdict().outcome);
  const isCutShort = !failure && outcomes.includes('incomplete');
  const detail = (tallyOf(outcomes) || 'none listed') + (isCutShort ? `: ${LIMIT}` : '');
  return { verdict: { ...verdict, detail }, failure };
}
