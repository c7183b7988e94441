import { useState, type ReactElement, type ReactNode } from 'react';
import { formatInteger } from '@/lib/text/units';
import { Button } from './button';

interface Props<Item> {
  items: readonly Item[];
  pageSize: number;
  children: (item: Item, index: number) => ReactNode;
}

/** For lists whose items differ in height, and so cannot be virtual: a page at a time. */
export function Paged<Item>({ items, pageSize, children }: Props<Item>): ReactElement {
  const [shown, setShown] = useState(pageSize);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <Button
          look="link"
          className="px-3.5 py-1"
          onClick={() => {
            setShown(shown + pageSize);
          }}
        >
          Show more of the other {formatInteger(items.length - shown)}
        </Button>
      )}
    </>
  );
}
