import type { ReactElement, ReactNode } from 'react';
import { Visible } from './visible';

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, children }: Props): ReactElement {
  return (
    <label className="flex min-h-7 items-center gap-1.5">
      <input
        type="checkbox"
        className="size-3.5 shrink-0 accent-accent-solid"
        checked={checked}
        onChange={({ target }) => {
          onChange(target.checked);
        }}
      />
      <Visible>{children}</Visible>
    </label>
  );
}
