import * as Radix from '@radix-ui/react-tabs';
import { useState, type ReactElement, type ReactNode } from 'react';

export interface Tab {
  /** Names the tab in state and in the address, whatever the language. */
  id: string;
  title: string;
  /** The tab is left out if this is false or undefined. */
  content: ReactNode;
  /** Shown after the title. */
  count?: ReactNode;
}

interface Props {
  label: string;
  tabs: Tab[];
  /** The selected id and its setter. If omitted, Tabs keeps the selection itself. */
  selection?: [string | undefined, (id: string) => void];
  aside?: ReactNode;
  /** Shown above whichever tab is open. */
  lead?: ReactNode;
}

export function Tabs({ label, tabs, selection, aside, lead }: Props): ReactElement {
  const own = useState<string>();
  const [selected, select] = selection ?? own;
  const shown = tabs.filter(({ content }) => content !== false && content !== undefined);
  const current = shown.find(({ id }) => id === selected) ?? shown[0];
  // Radix builds elements' ids from the values, and those cannot hold a space.
  const value = encodeURIComponent(current?.id ?? '');
  return (
    <Radix.Root
      value={value}
      onValueChange={(chosen) => {
        select(decodeURIComponent(chosen));
      }}
      className="flex min-h-0 flex-1 flex-col"
    >
      <div className="flex min-h-8 shrink-0 flex-wrap items-center gap-x-4 border-b px-3.5">
        <Radix.List aria-label={label} className="flex flex-wrap gap-x-4 whitespace-nowrap">
          {shown.map(({ id, title, count }) => (
            <Radix.Trigger
              key={id}
              data-tab={id}
              value={encodeURIComponent(id)}
              className="-mb-px h-8 border-b-2 border-b-page/0 text-muted hover:text-ink aria-selected:border-b-accent aria-selected:font-semibold aria-selected:text-ink"
            >
              {title} {count}
            </Radix.Trigger>
          ))}
        </Radix.List>
        <div className="flex flex-1 flex-wrap items-center justify-end gap-x-2">{aside}</div>
      </div>
      {lead}
      <Radix.Content value={value} className="relative flex min-h-0 flex-1 flex-col overflow-auto">
        {current?.content}
      </Radix.Content>
    </Radix.Root>
  );
}
