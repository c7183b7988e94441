import type { ComponentProps, ReactElement } from 'react';
import { Button } from './button';
import { useCommandKeyLabel } from './shortcuts';

/** The button that Ctrl+Enter triggers. The shortcut is shown, but not in the accessible name. */
export function ControlEnterButton({
  label,
  ...rest
}: ComponentProps<'button'> & { label: string }): ReactElement {
  const commandKey = useCommandKeyLabel();
  return (
    <Button
      look="primary"
      aria-label={label}
      aria-keyshortcuts="Control+Enter Meta+Enter"
      {...rest}
    >
      {label} <span className="font-normal">{commandKey} ↵</span>
    </Button>
  );
}
