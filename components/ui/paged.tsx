import { useState, type ReactElement, type ReactNode } from 'react';
import { t } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';
import { Button } from './button';

interface Props<Item> {
  items: readonly Item[];
  pageSize: number;
  children: (item: Item, index: number) => ReactNode;
}

/**
 * Shows a list one page at a time, for items that differ in height and so cannot be virtualized.
 * Items appended later are shown at once, below the Show more button.
 */
export function Paged<Item>({ items, pageSize, children }: Props<Item>): ReactElement {
  const [shown, setShown] = useState(pageSize);
  const [firstAdded, setFirstAdded] = useState(items.length);
  if (items.length < firstAdded) setFirstAdded(items.length);
  const tail = Math.max(shown, firstAdded, items.length - pageSize);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {tail > shown && (
        <Button
          look="link"
          className="px-3.5 py-1"
          onClick={() => {
            setShown(shown + pageSize);
          }}
        >
          {t`Show more of the other ${formatInteger(tail - shown)}`}
        </Button>
      )}
      {items.slice(tail).map((item, offset) => children(item, tail + offset))}
    </>
  );
}
