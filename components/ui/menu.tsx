import * as Radix from '@radix-ui/react-dropdown-menu';
import clsx from 'clsx';
import {
  createContext,
  useContext,
  useRef,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
  type RefObject,
} from 'react';

const ITEM =
  'flex h-7 cursor-pointer items-center gap-1.5 rounded px-2 outline-none data-highlighted:bg-selected aria-checked:font-semibold aria-checked:text-accent aria-[current=true]:text-accent';

const TriggerContext = createContext<RefObject<HTMLElement | null> | undefined>(undefined);

interface Props {
  /** The button that opens the menu. */
  trigger: ReactElement;
  align?: 'start' | 'end';
  className?: string;
  /** They are rendered only while the menu is open. */
  children: ReactNode;
}

export function Menu({ trigger, align = 'start', className, children }: Props): ReactElement {
  const button = useRef<HTMLButtonElement>(null);
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild ref={button}>
        {trigger}
      </Radix.Trigger>
      <Radix.Content
        align={align}
        sideOffset={4}
        collisionPadding={8}
        className={clsx('z-30 max-w-xl rounded-md border bg-page p-1 shadow-lg', className)}
      >
        <TriggerContext.Provider value={button}>{children}</TriggerContext.Provider>
      </Radix.Content>
    </Radix.Root>
  );
}

export function MenuItem({ onSelect, ...props }: ComponentProps<typeof Radix.Item>): ReactElement {
  const trigger = useContext(TriggerContext);
  return (
    <Radix.Item
      className={ITEM}
      onSelect={(event) => {
        // A dialog that the item opens gives the focus back to where it was, and the item is gone by then.
        trigger?.current?.focus();
        onSelect?.(event);
      }}
      {...props}
    />
  );
}

export const MenuChoices = Radix.RadioGroup;

export function MenuChoice(props: ComponentProps<typeof Radix.RadioItem>): ReactElement {
  return <Radix.RadioItem className={ITEM} {...props} />;
}

export function MenuSeparator(): ReactElement {
  return <Radix.Separator className="my-1 border-t" />;
}
