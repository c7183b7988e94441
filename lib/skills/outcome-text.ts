import { msg } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';
import type { SkillOutcome } from './verdict';

export const OUTCOME_TEXTS: Record<SkillOutcome, string> = {
  verified: 'verified',
  doubtful: msg`with warnings`,
  failed: 'failed',
  unverifiable: msg`without digests`,
  incomplete: msg`not fully read`,
};

/** Such as `2 verified, 1 failed`. */
export function tallyOf(outcomes: SkillOutcome[]): string {
  return Object.entries(OUTCOME_TEXTS)
    .flatMap(([outcome, text]) => {
      const count = outcomes.filter((one) => one === outcome).length;
      return count > 0 ? `${formatInteger(count)} ${text}` : [];
    })
    .join(', ');
}
