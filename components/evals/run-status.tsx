import type { ReactElement } from 'react';
import { DiagnosisDetails } from '@/components/content/diagnosis-view';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { EvalResults, EvalTrouble } from '@/lib/bridge/eval-results';
import { localize, t, tAs } from '@/lib/i18n/text';
import { formatCount, formatInteger } from '@/lib/text/units';

interface Props {
  connection: string;
  progress: NonNullable<EvalResults['progress']>;
}

export function RunProgress({ connection, progress }: Props): ReactElement {
  const { done, total, failed, errors } = progress;
  return (
    <>
      <progress
        aria-label={t`Runs that have ended`}
        className="h-1.5 w-24 min-w-8 shrink accent-accent-solid"
        max={total || 1}
        value={done}
      />
      <span className="text-xs whitespace-nowrap text-muted tabular-nums">
        {total > 0
          ? tAs('progress')`${formatInteger(done)} of ${formatCount(total, 'run')}`
          : t`Starting…`}
        {failed > 0 && `, ${t`${formatInteger(failed)} failed`}`}
        {errors > 0 && `, ${localize(formatCount(errors, 'error'))}`}
      </span>
      <Button
        onClick={() => {
          dispatch('stopEvals', { connection });
        }}
      >
        {t`Stop`}
      </Button>
    </>
  );
}

export function Troubles({ troubles }: { troubles: EvalTrouble[] }): ReactElement {
  return (
    <div className="max-h-[30%] shrink-0 space-y-1 overflow-auto border-b p-1.5 empty:hidden">
      {troubles.map(({ title, diagnosis }) =>
        diagnosis ? (
          <Callout key={title} tone="bad" title={localize(`${diagnosis.cause} ${title}`)}>
            <DiagnosisDetails diagnosis={{ ...diagnosis, evidence: [] }} />
          </Callout>
        ) : (
          <p key={title} className="px-2 text-warn">
            {localize(title)}
          </p>
        ),
      )}
    </div>
  );
}
