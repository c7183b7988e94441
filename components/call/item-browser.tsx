import type { ReactElement, ReactNode } from 'react';
import { ItemList } from '@/components/content/item-list';
import { SEVERITY_SIGNS, SEVERITY_TONES } from '@/components/content/problem-notes';
import { useItemMarks } from '@/components/state/problems';
import { goTo, useRoute } from '@/components/state/route';
import { TONES } from '@/components/ui/badge';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import { subjectOf, type Item } from '@/lib/protocol/items';
import type { ListKind } from '@/lib/protocol/lists';
import { excerpt } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';
import { itemsOfKind } from './list-nouns';
import { EmptyList, ListFaults } from './list-status';

interface Props {
  connection: ConnectionState;
  label: string;
  kinds: readonly [ListKind, ...ListKind[]];
  /** Undefined during the first load. */
  items: Item[] | undefined;
  badge?: (item: Item) => ReactNode;
  /** Shown under the list. */
  footnote?: ReactNode;
  onClick?: (item: Item) => void;
  /** Makes an item for a key that is in the URL but not in the list. */
  unlisted?: (key: string) => Item | undefined;
  children: (selected: Item) => ReactNode;
}

/** A list of items, beside a view of the selected item. */
export function ItemBrowser({
  connection,
  label,
  kinds,
  items,
  badge,
  footnote,
  onClick,
  unlisted,
  children,
}: Props): ReactElement {
  const { item: key } = useRoute();
  const selected =
    key === undefined
      ? items?.[0]
      : items && (items.find((item) => item.key === key) ?? unlisted?.(key));
  const select = (item: Item, by: 'click' | 'key'): void => {
    goTo({ item: item.key }, { replace: by === 'key' });
    if (by === 'click') onClick?.(item);
  };
  const marks = useItemMarks(connection.id);
  const badgeAndMark = (item: Item): ReactNode => {
    const mark = marks?.[item.kind].get(item.address);
    return (
      <>
        {badge?.(item)}
        {mark && (
          <span
            role="img"
            aria-label={localize(formatCount(mark.count, 'problem'))}
            className={`shrink-0 text-xs ${TONES[SEVERITY_TONES[mark.severity]]}`}
          >
            {SEVERITY_SIGNS[mark.severity]} {mark.count}
          </span>
        )}
      </>
    );
  };
  const hasFault = kinds.some((kind) => connection.lists[kind].diagnosis);
  return (
    <>
      <ListFaults connection={connection} kinds={kinds} />
      <SplitView id="list" size="19.5%" isList>
        <>
          <ItemList
            label={label}
            placeholder={t`Filter ${itemsOfKind(kinds[0])}`}
            items={items ?? []}
            selected={selected}
            onSelect={select}
            badge={badgeAndMark}
          />
          {footnote}
        </>
        {selected ? (
          <ErrorBoundary key={subjectOf(selected)}>{children(selected)}</ErrorBoundary>
        ) : key !== undefined && items?.length ? (
          <Hint>
            {t`The server does not list “${excerpt(key, 200)}”. Pick another from the list.`}
          </Hint>
        ) : (
          !hasFault && <EmptyList connection={connection} kinds={kinds} loading={!items} />
        )}
      </SplitView>
    </>
  );
}
