import * as Radix from '@radix-ui/react-dropdown-menu';
import clsx from 'clsx';
import type { ComponentProps, ReactElement, ReactNode } from 'react';

const ITEM =
  'flex h-7 cursor-pointer items-center gap-1.5 rounded px-2 outline-none data-highlighted:bg-selected aria-checked:font-semibold aria-checked:text-accent aria-[current=true]:text-accent';

interface Props {
  /** The button that opens the menu. */
  trigger: ReactElement;
  align?: 'start' | 'end';
  className?: string;
  /** They are rendered only while the menu is open. */
  children: ReactNode;
}

export function Menu({ trigger, align = 'start', className, children }: Props): ReactElement {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Content
        align={align}
        sideOffset={4}
        collisionPadding={8}
        className={clsx('z-30 max-w-xl rounded-md border bg-page p-1 shadow-lg', className)}
      >
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}

export function MenuItem(props: ComponentProps<typeof Radix.Item>): ReactElement {
  return <Radix.Item className={ITEM} {...props} />;
}

export const MenuChoices = Radix.RadioGroup;

export function MenuChoice(props: ComponentProps<typeof Radix.RadioItem>): ReactElement {
  return <Radix.RadioItem className={ITEM} {...props} />;
}

export function MenuSeparator(): ReactElement {
  return <Radix.Separator className="my-1 border-t" />;
}
