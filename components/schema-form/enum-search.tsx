import clsx from 'clsx';
import {
  useId,
  useMemo,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { hasCommandKey, rowForKey } from '@/components/ui/row-keys';
import { VirtualRows } from '@/components/ui/virtual-rows';
import { t } from '@/lib/i18n/text';
import { showInvisible } from '@/lib/text/invisible';
import { formatCount } from '@/lib/text/units';

const ROW_HEIGHT = 24;

interface Props extends ComponentProps<'input'> {
  labels: string[];
  /** The index of the chosen label. */
  chosen: number;
  /** Shows the chosen label as a placeholder, since it stands for no value. */
  isAbsent: boolean;
  onChoose: (index: number) => void;
}

/** Stands in for a select that has too many options: a box that searches a virtual list. */
export function EnumSearch({
  labels,
  chosen,
  isAbsent,
  onChoose,
  ...attributes
}: Props): ReactElement {
  const id = useId();
  // The list is open while there is a search.
  const [search, setSearch] = useState<{ text: string; active: number }>();
  const text = search?.text;
  const matches = useMemo(() => (text === undefined ? [] : matching(labels, text)), [labels, text]);
  const current = showInvisible(labels[chosen] ?? '');

  const open = (): void => {
    setSearch(search ?? { text: '', active: chosen });
  };
  const close = (): void => {
    setSearch(undefined);
  };
  const choose = (position: number): void => {
    const index = matches[position];
    if (index === undefined) return;
    onChoose(index);
    close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' || (event.key === 'Enter' && hasCommandKey(event))) close();
    else if (event.key === 'Enter' && search) choose(search.active);
    else if (!/^(?:Arrow|Page)(?:Up|Down)$/.test(event.key)) return;
    else if (!search) open();
    else setSearch({ ...search, active: rowForKey(event, search.active, matches.length) ?? 0 });
  };

  return (
    <div className="relative">
      <input
        {...attributes}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={search !== undefined}
        aria-controls={search && id}
        aria-activedescendant={search && matches.length > 0 ? `${id}-${search.active}` : undefined}
        autoComplete="off"
        spellCheck={false}
        className="control"
        placeholder={current}
        value={text ?? (isAbsent ? '' : current)}
        onChange={({ target: { value } }) => {
          setSearch({ text: value, active: 0 });
          // A value that is typed or pasted in full needs no Enter.
          const index = labels.indexOf(value);
          if (index >= 0) onChoose(index);
        }}
        onFocus={({ target }) => {
          target.select();
        }}
        onClick={open}
        onBlur={close}
        onKeyDown={onKeyDown}
      />
      {search && (
        <div
          ref={scrollIntoView}
          className="absolute z-10 mt-1 flex max-h-[min(13rem,max(7rem,100vh_-_37rem))] w-full flex-col rounded-md border bg-page p-1 shadow-lg"
          onMouseDown={(event) => {
            // The box keeps the focus, and so the list stays open.
            event.preventDefault();
          }}
        >
          <VirtualRows
            key={text}
            id={id}
            role="listbox"
            aria-label={t`Choices`}
            tabIndex={-1}
            count={matches.length}
            rowHeight={ROW_HEIGHT}
            reveal={search.active}
            renderRow={(position) => (
              <div
                key={position}
                id={`${id}-${position}`}
                role="option"
                aria-selected={position === search.active}
                aria-setsize={matches.length}
                aria-posinset={position + 1}
                className={clsx(
                  'h-6 cursor-pointer truncate rounded px-1.5 leading-6',
                  position === search.active ? 'bg-selected' : 'hover:bg-chip',
                )}
                onClick={() => {
                  choose(position);
                }}
              >
                {showInvisible(labels[matches[position] ?? 0] ?? '')}
              </div>
            )}
          />
          <p className="shrink-0 px-1.5 text-[11px] text-muted">
            {text === '' ? t`Type to search.` : t`${formatCount(matches.length, 'choice')} found`}
          </p>
        </div>
      )}
    </div>
  );
}

function scrollIntoView(list: HTMLElement | null): void {
  list?.scrollIntoView({ block: 'nearest' });
}

/** The indexes of the labels that have every word of the search, with an equal label first. */
function matching(labels: string[], search: string): number[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found: number[] = [];
  labels.forEach((label, index) => {
    const lowerCase = label.toLowerCase();
    if (label === search) found.unshift(index);
    else if (words.every((word) => lowerCase.includes(word))) found.push(index);
  });
  return found;
}
