import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { Callout, type CalloutTone } from '@/components/ui/callout';
import type { Diagnosis } from '@/lib/diagnosis';

interface Props {
  diagnosis: Diagnosis;
  tone?: CalloutTone;
  className?: string;
  /** Shows only the last few lines of evidence without scrolling. */
  isBrief?: boolean;
  /** Buttons for what to do about it. */
  children?: ReactNode;
}

export function DiagnosisView({
  diagnosis: { cause, evidence, fix },
  tone = 'bad',
  className,
  isBrief,
  children,
}: Props): ReactElement {
  return (
    <Callout tone={tone} title={cause} className={className}>
      {evidence.length > 0 && (
        // Reversed, so that a long one opens at its end, where the error is.
        <div
          tabIndex={0}
          className={clsx(
            'flex flex-col-reverse overflow-auto rounded border bg-page px-2 py-1',
            isBrief ? 'max-h-[min(7rem,9vh)]' : 'max-h-[min(16rem,22vh)]',
          )}
        >
          <pre className="code whitespace-pre-wrap">{evidence.join('\n')}</pre>
        </div>
      )}
      <p>{fix}</p>
      <div className="flex gap-2 empty:hidden">{children}</div>
    </Callout>
  );
}
