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
      className="max-h-[45%] shrink-0 overflow-auto border-b p-2"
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
        <div key={index} className="space-y-1">
          <h3 className="font-semibold">Failed step: {step.name}</h3>
          <FailureView {...step} />
        </div>
      ))}
      {errors.map(({ rule, message, item, detail, fix }, index) => (
        <div key={index}>
          <h3 className="font-semibold">
            {message} <span className="code font-normal">{rule}</span>
          </h3>
          <p>{item ? `${item}: ${detail}` : detail}</p>
          <p>Fix: {fix}</p>
        </div>
      ))}
      {notes.map((note) => (
        <p key={note} className="text-xs">
          {note}
        </p>
      ))}
    </Callout>
  );
}
