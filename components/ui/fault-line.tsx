import type { ReactElement } from 'react';
import { localize } from '@/lib/i18n/text';

/** Says what is wrong with an input, if anything is. */
export function FaultLine({ fault }: { fault: string | undefined }): ReactElement | null {
  if (!fault) return null;
  return (
    <p role="alert" className="text-xs wrap-anywhere text-bad">
      {localize(fault)}
    </p>
  );
}
