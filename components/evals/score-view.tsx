import clsx from 'clsx';
import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import { rich } from '@/components/ui/rich';
import type { Score } from '@/lib/bridge/eval-results';
import type { Tally } from '@/lib/evals/report';
import { localize, t } from '@/lib/i18n/text';
import { formatCount, formatDuration, formatInteger } from '@/lib/text/units';

/** The most pressing comes first. Only `passed` is ever shown as good. */
const STATUSES = {
  running: ['neutral', () => t`running`],
  invalid: ['bad', () => t`invalid`],
  failed: ['bad', () => t`failed`],
  error: ['warn', () => t`error`],
  incomplete: ['warn', () => t`incomplete`],
  skipped: ['warn', () => t`skipped`],
  outdated: ['neutral', () => t`outdated`],
  passed: ['good', () => t`passed`],
} satisfies Record<Score['status'] | 'incomplete' | 'outdated', [Tone, () => string]>;

/** The most pressing status among the scores. */
export function StatusBadge({ scores }: { scores: Score[] }): ReactElement | undefined {
  const statuses = scores.map(shownStatus);
  const [status, look] =
    Object.entries(STATUSES).find(([one]) => statuses.some((shown) => shown === one)) ?? [];
  // A tuned pass is not the server's own, so it never looks like one.
  if (status === 'passed' && scores.some(({ isTuned }) => isTuned))
    return <Badge tone="warn">{t`passed when tuned`}</Badge>;
  if (!look) return undefined;
  const [tone, word] = look;
  return <Badge tone={tone}>{word()}</Badge>;
}

function shownStatus({ status, errors, outdatedBy }: Score): keyof typeof STATUSES {
  if (outdatedBy) return 'outdated';
  return status === 'error' && errors === 0 ? 'incomplete' : status;
}

/** Pass count, interval, errors, tokens and time. The last two are means over the judged runs. */
export function TallyView({ tally, isDim }: { tally: Tally; isDim?: boolean }): ReactElement {
  const { passed, failed, errors, skipped, interval, tokens, ms } = tally;
  const judged = passed + failed;
  const mean = (sum: number): string => formatInteger(Math.round(sum / judged));
  const time = judged > 0 && (
    <span className="whitespace-nowrap">{formatDuration(ms / judged)}</span>
  );
  return (
    <>
      {judged > 0 && (
        <span className={clsx('tabular-nums', isDim ? 'text-muted' : 'font-semibold')}>
          {formatInteger(passed)}/{formatInteger(judged)}
        </span>
      )}{' '}
      {interval && (
        <span className="text-xs text-muted" title={t`The 95% interval of the pass rate`}>
          {Math.round(interval[0] * 100)}–{Math.round(interval[1] * 100)}%
        </span>
      )}{' '}
      {errors > 0 && (
        <span
          className="text-xs text-warn"
          title={t`The provider or the server gave nothing to judge`}
        >
          {localize(formatCount(errors, 'error'))}
        </span>
      )}{' '}
      {skipped > 0 && (
        <span className="text-xs text-warn">{t`${formatInteger(skipped)} not run`}</span>
      )}{' '}
      {judged > 0 && ms > 0 && (
        <span className="text-xs text-muted" title={t`Tokens and time of one run, on average`}>
          {tokens ? rich`${mean(tokens.input)} in, ${mean(tokens.output)} out, ${time}` : time}
        </span>
      )}
    </>
  );
}
