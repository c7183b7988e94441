import clsx from 'clsx';
import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { Score } from '@/lib/bridge/eval-results';
import type { Tally } from '@/lib/evals/report';
import { t } from '@/lib/i18n/text';
import { formatCount, formatDuration, formatInteger } from '@/lib/text/units';

/** The most pressing comes first. Only `passed` is ever shown as good. */
const STATUS_TONES = {
  running: 'neutral',
  invalid: 'bad',
  failed: 'bad',
  error: 'warn',
  incomplete: 'warn',
  skipped: 'warn',
  outdated: 'neutral',
  passed: 'good',
} satisfies Record<Score['status'] | 'incomplete' | 'outdated', Tone>;

/** The most pressing status among the scores. */
export function StatusBadge({ scores }: { scores: Score[] }): ReactElement | undefined {
  const statuses = scores.map(shownStatus);
  const [status, tone] =
    Object.entries(STATUS_TONES).find(([one]) => statuses.some((shown) => shown === one)) ?? [];
  // A tuned pass is not the server's own, so it never looks like one.
  if (status === 'passed' && scores.some(({ isTuned }) => isTuned))
    return <Badge tone="warn">{t`passed when tuned`}</Badge>;
  return status === undefined ? undefined : <Badge tone={tone}>{status}</Badge>;
}

function shownStatus({ status, errors, outdatedBy }: Score): keyof typeof STATUS_TONES {
  if (outdatedBy) return 'outdated';
  return status === 'error' && errors === 0 ? 'incomplete' : status;
}

/** Pass count, interval, errors, tokens and time. The last two are means over the judged runs. */
export function TallyView({ tally, isDim }: { tally: Tally; isDim?: boolean }): ReactElement {
  const { passed, failed, errors, skipped, interval, tokens, ms } = tally;
  const judged = passed + failed;
  const mean = (sum: number): string => formatInteger(Math.round(sum / judged));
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
          {formatCount(errors, 'error')}
        </span>
      )}{' '}
      {skipped > 0 && (
        <span className="text-xs text-warn">{t`${formatInteger(skipped)} not run`}</span>
      )}{' '}
      {judged > 0 && ms > 0 && (
        <span className="text-xs text-muted" title={t`Tokens and time of one run, on average`}>
          {tokens && `${t`${mean(tokens.input)} in, ${mean(tokens.output)} out,`} `}
          <span className="whitespace-nowrap">{formatDuration(ms / judged)}</span>
        </span>
      )}
    </>
  );
}
