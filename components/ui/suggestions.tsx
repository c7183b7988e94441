import clsx from 'clsx';
import {
  useId,
  useState,
  type AriaAttributes,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { hasCommandKey, isComposing } from './row-keys';

interface Offers {
  count: number;
  accept: (index: number) => void;
  close: () => void;
}

interface ListProps {
  id: string;
  active: number;
  onAccept: (index: number) => void;
}

interface InputProps extends AriaAttributes {
  onKeyDown: (event: KeyboardEvent) => void;
  onInput: () => void;
  onBlur: () => void;
}

/** What a text box and its `Suggestions` each need, to work together from the keyboard. */
export function useSuggestions({ count, accept, close }: Offers): {
  input: InputProps;
  list: ListProps;
} {
  const id = useId();
  const [chosen, choose] = useState(-1);
  const active = chosen < count ? chosen : -1;
  const onAccept = (index: number): void => {
    choose(-1);
    accept(index);
  };
  const dismiss = (): void => {
    choose(-1);
    close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (count === 0 || isComposing(event)) return;
    const isShortcut = hasCommandKey(event);
    if (event.key === 'Escape' || isShortcut) dismiss();
    else if (event.key === 'ArrowDown') choose((active + 1) % count);
    else if (event.key === 'ArrowUp') choose((Math.max(active, 0) + count - 1) % count);
    else if (event.key === 'Enter' && active >= 0) onAccept(active);
    else return;
    if (!isShortcut) event.preventDefault();
  };
  return {
    input: {
      'aria-autocomplete': 'list',
      'aria-controls': count > 0 ? id : undefined,
      'aria-activedescendant': active >= 0 ? `${id}-${active}` : undefined,
      onKeyDown,
      onInput() {
        choose(-1);
      },
      onBlur: dismiss,
    },
    list: { id, active, onAccept },
  };
}

export function Suggestions({
  id,
  active,
  onAccept,
  className,
  children,
}: ListProps & { className: string; children: ReactNode[] }): ReactElement | null {
  if (children.length === 0) return null;
  return (
    <ul
      id={id}
      role="listbox"
      aria-label="Suggestions"
      className={clsx('z-20 overflow-auto rounded-md border bg-page p-1 shadow-lg', className)}
    >
      {children.map((offer, index) => (
        <li
          key={index}
          id={`${id}-${index}`}
          ref={index === active ? (item) => item?.scrollIntoView({ block: 'nearest' }) : undefined}
          role="option"
          aria-selected={index === active}
          className={clsx(
            'cursor-pointer truncate rounded px-1.5 py-0.5 hover:bg-chip',
            index === active && 'bg-selected',
          )}
          onMouseDown={(event) => {
            event.preventDefault();
            onAccept(index);
          }}
        >
          {offer}
        </li>
      ))}
    </ul>
  );
}
