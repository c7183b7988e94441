import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { TONES } from './badge';
import { Visible } from './visible';

const FRAMES = {
  bad: 'border-bad/30 bg-bad-wash',
  warn: 'border-warn/30 bg-warn-wash',
  neutral: 'bg-shade',
};

export type CalloutTone = keyof typeof FRAMES;

interface Props {
  tone: CalloutTone;
  title: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone, title, className, children }: Props): ReactElement {
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={clsx(
        'shrink-0 space-y-1.5 rounded-md border px-3 py-2 wrap-anywhere',
        FRAMES[tone],
        className,
      )}
    >
      <p className={clsx('font-semibold', tone !== 'neutral' && TONES[tone])}>
        <Visible>{title}</Visible>
      </p>
      {children}
    </div>
  );
}

export function FoldedCallout({ tone, title, className, children }: Props): ReactElement {
  return (
    <details
      className={clsx(
        'shrink-0 rounded-md border px-3 py-0.5 wrap-anywhere',
        FRAMES[tone],
        className,
      )}
    >
      <summary className={clsx('cursor-pointer', tone !== 'neutral' && TONES[tone])}>
        <Visible>{title}</Visible>
      </summary>
      {children}
    </details>
  );
}
