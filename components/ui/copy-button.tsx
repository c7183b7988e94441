import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from './button';

const CONFIRMATION_MS = 1200;

export function CopyButton({
  text,
  children = 'Copy',
}: {
  text: () => string;
  children?: ReactNode;
}): ReactElement {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome('Copied');
    } catch {
      // Browsers keep the clipboard from pages that are neither HTTPS nor localhost.
      setOutcome('The browser refused');
    }
    setTimeout(setOutcome, CONFIRMATION_MS, undefined);
  };
  return (
    <Button look="quiet" onClick={() => void copy()}>
      {outcome ?? children}
    </Button>
  );
}
