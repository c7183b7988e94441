import * as Radix from '@radix-ui/react-tabs';
import { useState, type ReactElement, type ReactNode } from 'react';

interface Props {
  label: string;
  /** Content by title. A tab whose content is false or undefined is left out. */
  tabs: Record<string, ReactNode>;
  /** The selected title and its setter. If omitted, Tabs keeps the selection itself. */
  selection?: [string | undefined, (title: string) => void];
  /** Shown after a title. */
  counts?: Record<string, ReactNode>;
  aside?: ReactNode;
  /** Shown above whichever tab is open. */
  lead?: ReactNode;
}

export function Tabs({ label, tabs, selection, counts, aside, lead }: Props): ReactElement {
  const own = useState<string>();
  const [selected, select] = selection ?? own;
  const titles = Object.keys(tabs).filter(
    (title) => tabs[title] !== false && tabs[title] !== undefined,
  );
  const current = titles.find((title) => title === selected) ?? titles[0] ?? '';
  return (
    // Radix builds ids from the values, and an id cannot hold a space.
    <Radix.Root
      value={encodeURIComponent(current)}
      onValueChange={(value) => {
        select(decodeURIComponent(value));
      }}
      className="flex min-h-0 flex-1 flex-col"
    >
      <div className="flex min-h-8 shrink-0 flex-wrap items-center gap-x-4 border-b px-3.5">
        <Radix.List
          aria-label={label}
          className="flex h-[31px] max-w-full shrink-0 gap-4 whitespace-nowrap"
        >
          {titles.map((title) => (
            <Radix.Trigger
              key={title}
              value={encodeURIComponent(title)}
              className="-mb-px border-b-2 border-b-page/0 text-muted hover:text-ink aria-selected:border-b-accent aria-selected:font-semibold aria-selected:text-ink"
            >
              {title} {counts?.[title]}
            </Radix.Trigger>
          ))}
        </Radix.List>
        <div className="flex flex-1 flex-wrap items-center justify-end gap-x-2">{aside}</div>
      </div>
      {lead}
      <Radix.Content
        value={encodeURIComponent(current)}
        className="relative flex min-h-0 flex-1 flex-col overflow-auto"
      >
        {tabs[current]}
      </Radix.Content>
    </Radix.Root>
  );
}
