import { useState, type ReactElement, type ReactNode } from 'react';
import { localize, msg, t } from '@/lib/i18n/text';
import { Button } from './button';

const CONFIRMATION_MS = 1200;

/** For a moment after each copy, `outcome` is a label that reports success or failure. */
export function useCopy(): [outcome: string | undefined, copy: (text: string) => void] {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (text: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome(msg`Copied`);
    } catch {
      // Browsers allow clipboard access only on HTTPS and localhost pages.
      setOutcome(msg`The browser refused`);
    }
    setTimeout(setOutcome, CONFIRMATION_MS, undefined);
  };
  return [localize(outcome), (text) => void copy(text)];
}

export function CopyButton({
  text,
  children = t`Copy`,
}: {
  text: () => string;
  children?: ReactNode;
}): ReactElement {
  const [outcome, copy] = useCopy();
  return (
    <Button
      look="quiet"
      onClick={() => {
        copy(text());
      }}
    >
      {outcome ?? children}
    </Button>
  );
}
