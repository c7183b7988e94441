import { msg } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';
import type { SkillOutcome } from './verdict';

export const OUTCOME_TEXTS: Record<SkillOutcome, string> = {
  verified: msg`verified`,
  doubtful: msg`with warnings`,
  failed: msg`failed`,
  unverifiable: msg`without digests`,
  incomplete: msg`not fully read`,
};

const TALLIES: Record<SkillOutcome, (count: string) => string> = {
  verified: (count) => msg`${count} verified`,
  doubtful: (count) => msg`${count} with warnings`,
  failed: (count) => msg`${count} failed`,
  unverifiable: (count) => msg`${count} without digests`,
  incomplete: (count) => msg`${count} not fully read`,
};

/** Such as `2 verified, 1 failed`. */
export function tallyOf(outcomes: SkillOutcome[]): string {
  return Object.entries(TALLIES)
    .flatMap(([outcome, describe]) => {
      const count = outcomes.filter((one) => one === outcome).length;
      return count > 0 ? describe(formatInteger(count)) : [];
    })
    .join(', ');
}
