import type { ReactElement, ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { Markdown } from '@/components/ui/markdown';
import type { Item } from '@/lib/protocol/items';

export function ItemHeader({ item, badges }: { item: Item; badges?: ReactNode }): ReactElement {
  const { name, title, description, faults } = item;
  return (
    <div
      tabIndex={0}
      className="max-h-[38%] min-h-14 shrink-0 space-y-0.5 overflow-auto px-3.5 pt-2.5 pb-1"
    >
      <div className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
        <h2 className="font-mono text-[15px] font-bold">{name}</h2>
        {title !== name && <span className="text-muted">{title}</span>}
        {badges}
      </div>
      {description && <Markdown text={description} className="text-muted" />}
      {faults.map((fault) => (
        <Callout key={fault} tone="bad" title={fault} className="mt-1.5" />
      ))}
    </div>
  );
}
