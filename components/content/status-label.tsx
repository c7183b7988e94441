import type { ReactElement } from 'react';
import { TONES, type Tone } from '@/components/ui/badge';
import { localize, msg } from '@/lib/i18n/text';
import type { RowStatus } from '@/lib/session/rows';

export const STATUS_TONES: Record<RowStatus, Tone> = {
  none: 'neutral',
  pending: 'neutral',
  ok: 'good',
  error: 'bad',
  'tool error': 'warn',
  'needs input': 'warn',
  cancelled: 'neutral',
  timeout: 'bad',
  failed: 'bad',
  redirected: 'neutral',
  unanswered: 'bad',
  problem: 'bad',
  'not offered': 'neutral',
};

const LABELS: Record<RowStatus, string> = {
  none: '',
  pending: msg`pending`,
  ok: msg`ok`,
  error: msg`error`,
  'tool error': msg`tool error`,
  'needs input': msg`needs input`,
  cancelled: msg`cancelled`,
  timeout: msg`timeout`,
  failed: msg`failed`,
  redirected: msg`redirected`,
  unanswered: msg`unanswered`,
  problem: msg`problem`,
  'not offered': msg`not offered`,
};

export function StatusLabel({ status }: { status: RowStatus }): ReactElement {
  return <span className={TONES[STATUS_TONES[status]]}>{localize(LABELS[status])}</span>;
}
