import { useState, type ReactElement } from 'react';
import { isPlainEnter } from '@/components/ui/row-keys';
import { Suggestions, useSuggestions } from '@/components/ui/suggestions';
import { completionsOf } from '@/lib/filter/completions';
import { t } from '@/lib/i18n/text';

interface Props {
  filter: string;
  isFaulty: boolean;
  onChange: (filter: string) => void;
  onEnter: () => void;
}

export function FilterBox({ filter, isFaulty, onChange, onEnter }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const completions = isOpen ? completionsOf(filter) : [];
  const suggestions = useSuggestions({
    count: completions.length,
    accept(index) {
      onChange(completions[index]?.filter ?? filter);
    },
    close() {
      setOpen(false);
    },
  });
  return (
    <div data-history-filter className="min-w-24 flex-1">
      <input
        {...suggestions.input}
        type="search"
        aria-label={t`Filter history`}
        aria-invalid={isFaulty}
        placeholder={t`Filter: text, or method:tools/call status:error duration:>500ms`}
        spellCheck={false}
        className="control code min-h-6 py-0"
        value={filter}
        onChange={({ target }) => {
          onChange(target.value);
          setOpen(true);
        }}
        onClick={() => {
          setOpen(true);
        }}
        onKeyDown={(event) => {
          if (event.key === 'ArrowDown') setOpen(true);
          suggestions.input.onKeyDown(event);
          if (isPlainEnter(event)) onEnter();
        }}
      />
      {/* Above the box, to leave the rows in view; fixed, so that the pane does not clip it. */}
      <Suggestions
        {...suggestions.list}
        className="fixed -mt-7 max-h-72 w-max min-w-48 -translate-y-full"
      >
        {completions.map(({ label, help }) => (
          <span key={label} className="flex gap-3">
            <span className="code min-w-20">{label}</span>
            <span className="text-xs leading-5 text-muted">{help}</span>
          </span>
        ))}
      </Suggestions>
    </div>
  );
}
