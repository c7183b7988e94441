import clsx from 'clsx';
import {
  useId,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { isComposing } from '@/components/ui/row-keys';

const PAUSE_MS = 150;

interface Props extends ComponentProps<'textarea'> {
  text: string;
  onText: (text: string) => void;
  complete: (typed: string) => Promise<string[]>;
}

/** A text box that offers suggestions as the user types. */
export function CompletingInput({ text, onText, complete, ...attributes }: Props): ReactElement {
  const listId = useId();
  const [offers, setOffers] = useState<string[]>([]);
  const [active, setActive] = useState(-1);
  const asking = useRef<ReturnType<typeof setTimeout>>(undefined);

  const close = (): void => {
    clearTimeout(asking.current);
    asking.current = undefined;
    setOffers([]);
    setActive(-1);
  };
  const suggest = (typed: string): void => {
    clearTimeout(asking.current);
    const timer = setTimeout(() => {
      void complete(typed).then((values) => {
        if (asking.current !== timer) return;
        setOffers(values.filter((value) => value !== typed));
        setActive(-1);
      });
    }, PAUSE_MS);
    asking.current = timer;
  };
  const accept = (offer: string): void => {
    onText(offer);
    close();
  };
  const handleKey = (event: KeyboardEvent): void => {
    if (offers.length === 0 || isComposing(event)) return;
    const offer = offers[active];
    if (event.key === 'Escape' || event.ctrlKey || event.metaKey) close();
    else if (event.key === 'ArrowDown') setActive((active + 1) % offers.length);
    else if (event.key === 'ArrowUp')
      setActive((Math.max(active, 0) + offers.length - 1) % offers.length);
    else if (event.key === 'Enter' && offer !== undefined) accept(offer);
    else return;
    if (!event.ctrlKey && !event.metaKey) event.preventDefault();
  };

  return (
    <div className="relative">
      <textarea
        {...attributes}
        aria-autocomplete="list"
        aria-controls={offers.length > 0 ? listId : undefined}
        aria-activedescendant={active >= 0 ? `${listId}-${active}` : undefined}
        value={text}
        onChange={({ target }) => {
          onText(target.value);
          suggest(target.value);
        }}
        onFocus={() => {
          suggest(text);
        }}
        onBlur={close}
        onKeyDown={handleKey}
      />
      {offers.length > 0 && (
        <ul
          id={listId}
          role="listbox"
          aria-label="Suggestions"
          className="absolute z-10 mt-1 max-h-48 w-full overflow-auto rounded-md border bg-page p-1 shadow-lg"
        >
          {offers.map((offer, index) => (
            <li
              key={index}
              id={`${listId}-${index}`}
              ref={
                index === active ? (item) => item?.scrollIntoView({ block: 'nearest' }) : undefined
              }
              role="option"
              aria-selected={index === active}
              className={clsx(
                'cursor-pointer truncate rounded px-1.5 py-0.5 hover:bg-chip',
                index === active && 'bg-selected',
              )}
              onMouseDown={(event) => {
                event.preventDefault();
                accept(offer);
              }}
            >
              {offer}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
