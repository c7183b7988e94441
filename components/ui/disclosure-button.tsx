import type { ReactElement, ReactNode } from 'react';
import { Button } from './button';

interface Props {
  isOpen: boolean;
  onChange: (isOpen: boolean) => void;
  className?: string;
  children: ReactNode;
}

/** Shows or hides what follows it. */
export function DisclosureButton({ isOpen, onChange, className, children }: Props): ReactElement {
  return (
    <Button
      look="quiet"
      className={className}
      aria-expanded={isOpen}
      onClick={() => {
        onChange(!isOpen);
      }}
    >
      <span aria-hidden>{isOpen ? '▾' : '▸'}</span>
      {children}
    </Button>
  );
}
