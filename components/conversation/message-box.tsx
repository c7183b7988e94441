import type { ComponentProps, ReactElement } from 'react';
import { isComposing } from '@/components/ui/row-keys';

interface Props extends Omit<ComponentProps<'textarea'>, 'onChange' | 'onSubmit'> {
  onChange: (text: string) => void;
  onSubmit: () => void;
}

/** Enter submits, unless it confirms an input method's text. Shift+Enter starts a line. */
export function MessageBox({ onChange, onSubmit, ...rest }: Props): ReactElement {
  return (
    <textarea
      rows={1}
      className="control field-sizing-content max-h-[25vh] resize-none"
      onChange={({ target }) => {
        onChange(target.value);
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
        event.preventDefault();
        if (!event.repeat) onSubmit();
      }}
      {...rest}
    />
  );
}
