import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { Callout, type CalloutTone } from '@/components/ui/callout';
import { localizedEvidence, type Diagnosis } from '@/lib/diagnosis';
import { localize } from '@/lib/i18n/text';
import { showDirectionControls } from '@/lib/text/invisible';

interface Props {
  diagnosis: Diagnosis;
  tone?: CalloutTone;
  className?: string;
  /** Shows only the last few lines of evidence without scrolling. */
  isBrief?: boolean;
  /** Buttons that act on the diagnosis. */
  children?: ReactNode;
}

export function DiagnosisView({
  diagnosis,
  tone = 'bad',
  className,
  isBrief,
  children,
}: Props): ReactElement {
  return (
    <Callout tone={tone} title={localize(diagnosis.cause)} className={className}>
      <DiagnosisDetails diagnosis={diagnosis} isBrief={isBrief} />
      <div className="flex gap-2 empty:hidden">{children}</div>
    </Callout>
  );
}

export function DiagnosisDetails({
  diagnosis,
  isBrief,
}: Pick<Props, 'diagnosis' | 'isBrief'>): ReactElement {
  const evidence = localizedEvidence(diagnosis);
  return (
    <>
      {evidence.length > 0 && (
        // Reversing the column makes long evidence start scrolled to its end, where the error is.
        <div
          tabIndex={0}
          className={clsx(
            'flex flex-col-reverse overflow-auto rounded border bg-page px-2 py-1',
            isBrief ? 'max-h-[min(7rem,9vh)]' : 'max-h-[min(16rem,22vh)]',
          )}
        >
          <pre className="code whitespace-pre-wrap">
            {showDirectionControls(evidence.join('\n'))}
          </pre>
        </div>
      )}
      <p>{showDirectionControls(localize(diagnosis.fix))}</p>
    </>
  );
}
