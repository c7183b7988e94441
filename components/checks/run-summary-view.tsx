import type { ReactElement } from 'react';
import { Callout } from '@/components/ui/callout';
import type { CheckResults, RunSummary, ServerFailures } from '@/lib/bridge/check-results';
import { localize, t } from '@/lib/i18n/text';
import { FailureView } from './verdict-view';

interface Props extends Pick<CheckResults, 'summary' | 'serverFailures'> {
  /** The revision that the checks file has now. */
  revision: string | undefined;
}

export function RunSummaryView({ summary, serverFailures, revision }: Props): ReactElement | null {
  if (!summary && !serverFailures) return null;
  const current = summary?.isOutdated || summary?.revision !== revision ? undefined : summary;
  const earlier = serverFailures && notShownIn(current, serverFailures);
  return (
    <section
      aria-label={t`Verdict`}
      tabIndex={0}
      className="max-h-[35%] shrink-0 space-y-2 overflow-auto border-b p-2"
    >
      {current && <CurrentSummary {...current} />}
      {summary && !current && (
        <p className="px-1.5 text-muted">
          {summary.isOutdated
            ? t`The server has restarted or stopped since the last run. Press Run all for a current verdict.`
            : t`The checks have changed since the last run. Press Run all for a current verdict.`}
        </p>
      )}
      {earlier && (
        <Callout tone="bad" title={t`The last Run all failed. Only Run all tests these again:`}>
          <FailureList {...earlier} />
        </Callout>
      )}
    </section>
  );
}

function notShownIn(
  summary: RunSummary | undefined,
  failures: ServerFailures,
): ServerFailures | undefined {
  const keyOf = (failure: object): string => JSON.stringify({ ...failure, count: undefined });
  const shown = new Set(summary && [...summary.failedSteps, ...summary.errors].map(keyOf));
  const failedSteps = failures.failedSteps.filter((step) => !shown.has(keyOf(step)));
  const errors = failures.errors.filter((error) => !shown.has(keyOf(error)));
  return failedSteps.length + errors.length > 0 ? { failedSteps, errors } : undefined;
}

function CurrentSummary({ status, text, failedSteps, errors, notes }: RunSummary): ReactElement {
  const title = (
    <span className={status === 'passed' ? 'text-good' : undefined}>{localize(text)}</span>
  );
  return (
    <Callout tone={status === 'failed' ? 'bad' : 'neutral'} title={title}>
      <FailureList failedSteps={failedSteps} errors={errors} />
      {notes.map((note) => (
        <p key={note} className="text-xs">
          {localize(note)}
        </p>
      ))}
    </Callout>
  );
}

function FailureList({ failedSteps, errors }: ServerFailures): ReactElement {
  return (
    <>
      {failedSteps.map((step, index) => (
        <details key={index}>
          <summary className="cursor-pointer">
            <b>{localize(step.name)}:</b> {localize(step.diagnosis?.cause) ?? t`failed`}
          </summary>
          <FailureView {...step} />
        </details>
      ))}
      {errors.map(({ rule, message, item, detail, fix }, index) => (
        <details key={index}>
          <summary className="cursor-pointer">
            <b>{localize(message)}:</b> {item && `${item}: `}
            {localize(detail)}
          </summary>
          <p>
            {t`Fix: ${fix}`} <span className="code text-muted">{rule}</span>
          </p>
        </details>
      ))}
    </>
  );
}
