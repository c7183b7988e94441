import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { Visible } from './visible';

export const TONES = {
  neutral: 'text-muted',
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = 'neutral',
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactElement {
  return (
    <span
      className={clsx(
        'max-w-48 shrink-0 truncate rounded bg-chip px-1.5 font-sans text-[11px] leading-[18px] font-normal',
        TONES[tone],
      )}
    >
      <Visible>{children}</Visible>
    </span>
  );
}
