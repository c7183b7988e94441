import type { ComponentProps, ReactElement } from 'react';
import { Button } from './button';

/** The button that Ctrl+Enter stands for. The keys are shown, and are no part of its name. */
export function ControlEnterButton({
  label,
  ...rest
}: ComponentProps<'button'> & { label: string }): ReactElement {
  return (
    <Button look="primary" aria-label={label} aria-keyshortcuts="Control+Enter" {...rest}>
      {label} <span className="font-normal">Ctrl ↵</span>
    </Button>
  );
}
