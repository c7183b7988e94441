import type { ReactElement } from 'react';
import { Callout } from '@/components/ui/callout';
import type { Dated, RunSummary } from '@/lib/bridge/check-results';
import { FailureView } from './verdict-view';

interface Props {
  summary: Dated<RunSummary>;
  /** The revision that the checks file has now. */
  revision: string | undefined;
}

export function RunSummaryView({ summary, revision }: Props): ReactElement {
  return (
    <section
      aria-label="Verdict"
      tabIndex={0}
      className="max-h-[35%] shrink-0 overflow-auto border-b p-2"
    >
      {summary.isOutdated || summary.revision !== revision ? (
        <p className="px-1.5 text-muted">
          {summary.isOutdated ? 'The server has restarted or stopped' : 'The checks have changed'}{' '}
          since the last run. Press Run all for a current verdict.
        </p>
      ) : (
        <CurrentSummary {...summary} />
      )}
    </section>
  );
}

function CurrentSummary({ status, text, failedSteps, errors, notes }: RunSummary): ReactElement {
  const title = <span className={status === 'passed' ? 'text-good' : undefined}>{text}</span>;
  return (
    <Callout tone={status === 'failed' ? 'bad' : 'neutral'} title={title}>
      {failedSteps.map((step, index) => (
        <details key={index}>
          <summary className="cursor-pointer">
            <b>{step.name}:</b> {step.diagnosis?.cause ?? 'failed'}
          </summary>
          <FailureView {...step} />
        </details>
      ))}
      {errors.map(({ rule, message, item, detail, fix }, index) => (
        <details key={index}>
          <summary className="cursor-pointer">
            <b>{message}:</b> {item ? `${item}: ${detail}` : detail}
          </summary>
          <p>
            Fix: {fix} <span className="code text-muted">{rule}</span>
          </p>
        </details>
      ))}
      {notes.map((note) => (
        <p key={note} className="text-xs">
          {note}
        </p>
      ))}
    </Callout>
  );
}
