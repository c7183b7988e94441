import type { ReactElement } from 'react';
import { TONES, type Tone } from '@/components/ui/badge';
import type { RowStatus } from '@/lib/session/rows';
import { statusWord } from '@/lib/session/status-words';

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

export function StatusLabel({ status }: { status: RowStatus }): ReactElement {
  return <span className={TONES[STATUS_TONES[status]]}>{statusWord(status)}</span>;
}
