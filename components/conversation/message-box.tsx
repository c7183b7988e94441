import type { ComponentProps, ReactElement } from 'react';

interface Props extends Omit<ComponentProps<'textarea'>, 'onChange' | 'onSubmit'> {
  onChange: (text: string) => void;
  onSubmit: () => void;
}

/** Enter submits, and Shift+Enter starts a line. */
export function MessageBox({ onChange, onSubmit, ...rest }: Props): ReactElement {
  return (
    <textarea
      rows={1}
      className="control field-sizing-content max-h-[25vh] resize-none"
      onChange={({ target }) => {
        onChange(target.value);
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey) return;
        event.preventDefault();
        if (!event.repeat) onSubmit();
      }}
      {...rest}
    />
  );
}
