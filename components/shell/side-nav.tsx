import { useState, type MouseEvent, type ReactElement } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { searchOf } from '@/components/state/address';
import { goTo, useRoute } from '@/components/state/route';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg } from '@/lib/i18n/text';
import { DEFAULT_PANEL, panelsOf, type Panel } from './panels';

type Entry = Pick<Panel, 'id' | 'title' | 'Count'>;

const SETTINGS: Entry = { id: 'settings', title: msg`Settings` };

export function SideNav({
  connection,
  current,
}: {
  connection: ConnectionState;
  current: Panel | undefined;
}): ReactElement {
  const { item } = useRoute();
  const offered = panelsOf(connection);
  // Until there are tools to browse, a link to the settings replaces the server's panels.
  const panels =
    offered.includes(DEFAULT_PANEL) || isReadOnly(connection) ? offered : [SETTINGS, ...offered];
  // Each panel reopens at its last selected item.
  const [lastItems, setLastItems] = useState<Partial<Record<string, string>>>({});
  const open = (event: MouseEvent, { id }: Entry): void => {
    event.preventDefault();
    const items = current ? { ...lastItems, [current.id]: item } : lastItems;
    setLastItems(items);
    goTo({ panel: id, item: items[id], form: undefined });
  };
  return (
    <nav className="flex shrink-0 gap-0.5 overflow-auto bg-shade max-xl:flex-wrap max-xl:border-b max-xl:px-1.5 max-xl:py-0.5 xl:w-[9.375rem] xl:flex-col xl:border-r xl:p-2">
      {panels.map((panel) => (
        <a
          key={panel.id}
          href={searchOf({ server: connection.id, panel: panel.id })}
          aria-current={panel === (current ?? SETTINGS) ? 'page' : undefined}
          className="group flex h-6.5 shrink-0 items-center justify-between gap-1 rounded-md px-2 narrow:px-1.5 xl:h-7 hover:bg-chip aria-[current]:bg-selected aria-[current]:font-semibold aria-[current]:text-accent"
          onClick={(event) => {
            open(event, panel);
          }}
        >
          {localize(panel.title)}
          <span className="text-muted empty:hidden group-aria-[current]:text-accent">
            {panel.Count && <panel.Count connection={connection} />}
          </span>
        </a>
      ))}
    </nav>
  );
}
