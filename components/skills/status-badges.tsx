import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import { localize, msg } from '@/lib/i18n/text';
import { OUTCOME_TEXTS } from '@/lib/skills/outcome-text';
import type { FileStatus, SkillOutcome } from '@/lib/skills/verdict';

const OUTCOME_TONES: Record<SkillOutcome, Tone> = {
  verified: 'good',
  doubtful: 'warn',
  failed: 'bad',
  unverifiable: 'neutral',
  incomplete: 'neutral',
};

const FILE_STATUSES: Record<FileStatus, [Tone, string]> = {
  verified: ['good', msg`digest matches`],
  mismatch: ['bad', msg`does not match`],
  unverifiable: ['neutral', msg`cannot be verified`],
  'read-error': ['bad', msg`cannot be read`],
  unread: ['neutral', msg`not read`],
};

/** `isBrief` shows nothing for a skill about which there is nothing to say yet. */
export function OutcomeBadge({
  outcome = 'incomplete',
  isBrief,
}: {
  outcome: SkillOutcome | undefined;
  isBrief?: boolean;
}): ReactElement | null {
  if (isBrief && outcome === 'incomplete') return null;
  return <Badge tone={OUTCOME_TONES[outcome]}>{localize(OUTCOME_TEXTS[outcome])}</Badge>;
}

export function FileBadge({ status }: { status: FileStatus }): ReactElement {
  const [tone, text] = FILE_STATUSES[status];
  return <Badge tone={tone}>{localize(text)}</Badge>;
}
