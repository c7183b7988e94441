import clsx from 'clsx';
import { useCombobox, type UseComboboxReturnValue } from 'downshift';
import type { HTMLAttributes, KeyboardEvent, ReactElement, ReactNode } from 'react';
import { t } from '@/lib/i18n/text';
import { hasCommandKey } from './row-keys';
import { Visible } from './visible';

const { ItemMouseMove, MenuMouseLeave } = useCombobox.stateChangeTypes;
/** The list is rendered only while it has items, and the caller keeps the text box's ref. */
const OPTIONAL_REF = { suppressRefError: true };

interface Options {
  count: number;
  accept: (index: number) => void;
  close: () => void;
}

type ListProps = Pick<UseComboboxReturnValue<number>, 'getMenuProps' | 'getItemProps'>;

/** Returns the props for a text box and its `Suggestions`. The box keeps its own role and value. */
export function useSuggestions({ count, accept, close }: Options): {
  input: HTMLAttributes<HTMLElement> & { onKeyDown: (event: KeyboardEvent) => void };
  list: ListProps;
} {
  const { getInputProps, getMenuProps, getItemProps, highlightedIndex, reset } =
    useCombobox<number>({
      items: Array.from({ length: count }, (_, index) => index),
      isOpen: count > 0,
      selectedItem: null,
      onSelectedItemChange({ selectedItem }) {
        if (selectedItem !== null) accept(selectedItem);
      },
      // Only the arrow keys highlight, so that Enter never takes an item that the mouse rests on.
      stateReducer: (state, { type, changes }) =>
        type === ItemMouseMove || type === MenuMouseLeave ? state : changes,
    });
  const combobox = getInputProps({}, OPTIONAL_REF);
  const hasHighlight = highlightedIndex >= 0 && highlightedIndex < count;
  const dismiss = (): void => {
    reset();
    close();
  };
  return {
    input: {
      'aria-autocomplete': 'list',
      'aria-controls': count > 0 ? combobox['aria-controls'] : undefined,
      'aria-activedescendant': hasHighlight ? combobox['aria-activedescendant'] : undefined,
      // All other keys, such as Home and End, go on editing the text.
      onKeyDown(event) {
        if (count === 0) return;
        if (event.key === 'Escape' && !hasCommandKey(event)) event.preventDefault();
        if (event.key === 'Escape' || hasCommandKey(event)) dismiss();
        else if (/^Arrow(Up|Down)$/.test(event.key) || (event.key === 'Enter' && hasHighlight))
          combobox.onKeyDown?.(event);
      },
      onInput: reset,
      onBlur: dismiss,
    },
    list: { getMenuProps, getItemProps },
  };
}

export function Suggestions({
  getMenuProps,
  getItemProps,
  className,
  children,
}: ListProps & { className: string; children: ReactNode[] }): ReactElement | null {
  const menu = getMenuProps({ 'aria-label': t`Suggestions` }, OPTIONAL_REF);
  if (children.length === 0) return null;
  return (
    <ul
      {...menu}
      className={clsx('z-20 overflow-auto rounded-md border bg-page p-1 shadow-lg', className)}
    >
      {children.map((suggestion, index) => (
        <li
          key={index}
          {...getItemProps({ item: index, index })}
          className="cursor-pointer truncate rounded px-1.5 py-0.5 not-aria-selected:hover:bg-chip aria-selected:bg-selected"
        >
          <Visible>{suggestion}</Visible>
        </li>
      ))}
    </ul>
  );
}
