import { useRef, useState, type ComponentProps, type ReactElement } from 'react';
import { Suggestions, useSuggestions } from '@/components/ui/suggestions';

const DEBOUNCE_MS = 150;

interface Props extends ComponentProps<'textarea'> {
  text: string;
  onText: (text: string) => void;
  complete: (typed: string) => Promise<string[]>;
}

/** A text box that offers suggestions as the user types. */
export function CompletingInput({ text, onText, complete, ...attributes }: Props): ReactElement {
  const [offers, setOffers] = useState<string[]>([]);
  const asking = useRef<ReturnType<typeof setTimeout>>(undefined);

  const close = (): void => {
    clearTimeout(asking.current);
    asking.current = undefined;
    setOffers([]);
  };
  const suggest = (typed: string): void => {
    clearTimeout(asking.current);
    const timer = setTimeout(() => {
      void complete(typed).then((values) => {
        if (asking.current !== timer) return;
        setOffers(values.filter((value) => value !== typed));
      });
    }, DEBOUNCE_MS);
    asking.current = timer;
  };
  const suggestions = useSuggestions({
    count: offers.length,
    accept(index) {
      onText(offers[index] ?? text);
      close();
    },
    close,
  });

  return (
    <div className="relative">
      <textarea
        {...attributes}
        {...suggestions.input}
        value={text}
        onChange={({ target }) => {
          onText(target.value);
          suggest(target.value);
        }}
        onFocus={() => {
          suggest(text);
        }}
      />
      <Suggestions {...suggestions.list} className="absolute mt-1 max-h-48 w-full">
        {offers}
      </Suggestions>
    </div>
  );
}
