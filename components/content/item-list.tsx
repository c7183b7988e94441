import clsx from 'clsx';
import { useId, useMemo, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { useRoutePart } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import { isPlainEnter, rowForKey } from '@/components/ui/row-keys';
import { VirtualRows } from '@/components/ui/virtual-rows';
import { t } from '@/lib/i18n/text';
import { localizedName } from '@/lib/protocol/items';
import { excerpt } from '@/lib/text/plain';

const ROW_HEIGHT = 46;
/** Enough to render a typical server's whole list, for the browser's Find and for users' tests. */
const OVERSCAN = 60;

export interface Listable {
  kind: string;
  key: string;
  name: string;
  address: string;
  title?: string;
  description?: string;
}

interface Props<Item> {
  label: string;
  /** That of the filter. */
  placeholder: string;
  items: Item[];
  selected: Item | undefined;
  onSelect: (item: Item, by: 'click' | 'key') => void;
  badge: (item: Item) => ReactNode;
  /** Shown between the filter and the items. */
  header?: ReactNode;
}

export function ItemList<Item extends Listable>({
  label,
  placeholder,
  items,
  selected,
  onSelect,
  badge,
  header,
}: Props<Item>): ReactElement {
  const id = useId();
  const [filter = '', setFilter] = useRoutePart('find');
  const texts = useMemo(
    () =>
      items.map(({ name, address, title = '', description = '' }) =>
        `${name} ${address} ${title} ${description}`.toLowerCase(),
      ),
    [items],
  );
  const shown = useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
    return items.filter((_, index) => words.every((word) => texts[index]?.includes(word)));
  }, [items, texts, filter]);
  const selectedIndex = selected ? shown.indexOf(selected) : -1;

  const navigate = (event: KeyboardEvent): void => {
    const item = shown[rowForKey(event, selectedIndex, shown.length) ?? -1];
    if (item) onSelect(item, 'key');
  };

  const selectOnlyMatch = (): void => {
    const item = shown.length === 1 ? shown[0] : shown.find(({ name }) => name === filter.trim());
    if (item) onSelect(item, 'click');
  };

  return (
    <>
      <div className="shrink-0 p-2">
        <input
          type="search"
          className="control"
          placeholder={placeholder}
          value={filter}
          onChange={({ target }) => {
            setFilter(target.value || undefined);
          }}
          onKeyDown={(event) => {
            if (event.key.startsWith('Arrow')) navigate(event);
            else if (isPlainEnter(event)) selectOnlyMatch();
          }}
        />
      </div>
      {header}
      <VirtualRows
        role="listbox"
        aria-label={label}
        aria-activedescendant={selectedIndex >= 0 ? `${id}-${selectedIndex}` : undefined}
        className="group @container outline-none"
        count={shown.length}
        rowHeight={ROW_HEIGHT}
        overscan={OVERSCAN}
        reveal={selectedIndex}
        onKeyDown={navigate}
        renderRow={(index) => {
          const item = shown[index];
          if (!item) return null;
          const isSelected = index === selectedIndex;
          return (
            <div
              key={`${item.kind} ${item.key}`}
              id={`${id}-${index}`}
              role="option"
              aria-selected={isSelected}
              aria-setsize={shown.length}
              aria-posinset={index + 1}
              className={clsx(
                'grid h-[46px] grid-cols-[minmax(0,1fr)_auto] items-center gap-x-1 cursor-pointer border-l-2 py-1 pr-3 pl-2.5 -outline-offset-2 outline-bar',
                isSelected
                  ? 'border-l-accent bg-selected group-focus-visible:outline-2'
                  : 'border-l-page/0 hover:bg-shade',
              )}
              onClick={() => {
                onSelect(item, 'click');
              }}
            >
              {/* In a narrow list, the name gets the whole of its line. */}
              <div
                className={clsx('code truncate @max-[14rem]:col-span-2', isSelected && 'font-bold')}
              >
                {excerpt(localizedName(item), 200)}
              </div>{' '}
              <div className="flex items-center gap-1 @max-[14rem]:order-last">{badge(item)}</div>{' '}
              <div className="truncate text-xs leading-[18px] text-muted @min-[14rem]:col-span-2">
                {excerpt(summaryOf(item), 200)}
              </div>
            </div>
          );
        }}
      />
      {shown.length === 0 && items.length > 0 && (
        <Hint>
          {t`Nothing matches “${filter}”.`}
          <Button
            onClick={() => {
              setFilter(undefined);
            }}
          >
            {t`Clear the filter`}
          </Button>
        </Hint>
      )}
    </>
  );
}

function summaryOf({ name, address, description, title }: Listable): string {
  return address === name ? (description?.trim() ?? title ?? '') : address;
}
