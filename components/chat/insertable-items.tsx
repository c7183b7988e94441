import type { ReactElement } from 'react';
import { nameOfServer } from '@/components/state/servers';
import { useItems } from '@/components/state/trace-queries';
import { Badge } from '@/components/ui/badge';
import { Paged } from '@/components/ui/paged';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import { localizedName, subjectOf, type Item } from '@/lib/protocol/items';
import { LISTS } from '@/lib/protocol/lists';

const ITEMS_PER_PAGE = 100;

export interface Picked {
  server: ConnectionState;
  item: Item;
}

/** The prompts, resources and templates of one server that match a filter. */
export function InsertableItems({
  server,
  filter,
  onPick,
}: {
  server: ConnectionState;
  filter: string;
  onPick: (picked: Picked) => void;
}): ReactElement {
  const sought = filter.trim().toLowerCase();
  const items = [
    useItems(server, 'prompts'),
    useItems(server, 'resources'),
    useItems(server, 'templates'),
  ].flatMap((list = []) =>
    list.filter(({ name, address }) => `${name} ${address}`.toLowerCase().includes(sought)),
  );
  return (
    <section aria-label={nameOfServer(server)}>
      <h3 className="truncate px-2 text-xs leading-6 text-muted">
        <Visible>
          {items.length === 0 && sought
            ? t`${nameOfServer(server)} has nothing of that name.`
            : nameOfServer(server)}
        </Visible>
      </h3>
      <Paged key={items.length} items={items} pageSize={ITEMS_PER_PAGE}>
        {(item) => (
          <button
            key={subjectOf(item)}
            type="button"
            className="flex h-7 w-full items-center gap-2 rounded px-2 text-left hover:bg-selected"
            onClick={() => {
              onPick({ server, item });
            }}
          >
            <span className="code max-w-[60%] shrink-0 truncate">
              <Visible>{localizedName(item)}</Visible>
            </span>
            <span className="mr-auto truncate text-muted">
              <Visible>{item.description ?? item.address}</Visible>
            </span>
            <Badge>{localize(LISTS[item.kind].noun)}</Badge>
          </button>
        )}
      </Paged>
    </section>
  );
}
