import clsx from 'clsx';
import type { ComponentProps, ReactElement } from 'react';

const LOOKS = {
  plain: 'h-7 rounded-md border bg-page px-2.5 text-ink enabled:hover:bg-chip',
  small: 'h-6 rounded-md border bg-page px-1.5 text-xs enabled:hover:bg-chip',
  primary:
    'h-7 rounded-md bg-accent-solid px-3 font-semibold text-on-accent enabled:hover:brightness-110',
  link: 'text-accent enabled:hover:underline',
  quiet: 'text-[11px] text-muted enabled:hover:text-accent',
};

interface Props extends ComponentProps<'button'> {
  look?: keyof typeof LOOKS;
}

export function Button({ look = 'plain', className, ...rest }: Props): ReactElement {
  return (
    <button
      type="button"
      className={clsx(
        'inline-flex shrink-0 items-center gap-1.5 whitespace-nowrap disabled:opacity-50',
        LOOKS[look],
        className,
      )}
      {...rest}
    />
  );
}
