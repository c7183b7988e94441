import type { ReactElement, ReactNode } from 'react';
import { ProblemNotes } from '@/components/content/problem-notes';
import { useProblemsOfItem } from '@/components/state/problems';
import { Description } from '@/components/ui/description';
import { Visible } from '@/components/ui/visible';
import { localizedName, type Item } from '@/lib/protocol/items';

interface Props {
  connection: string;
  item: Item;
  badges?: ReactNode;
}

export function ItemHeader({ connection, item, badges }: Props): ReactElement {
  const { name, title, description } = item;
  const problems = useProblemsOfItem(connection, item).filter(
    ({ rule }) => rule.severity !== 'hint',
  );
  return (
    <div
      tabIndex={0}
      className="max-h-[38%] min-h-14 small:max-h-24 small:min-h-0 small:pt-1.5 narrow:max-h-20 shrink-0 space-y-0.5 overflow-auto px-3.5 pt-2.5 pb-1"
    >
      <div className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
        <h2 className="font-mono text-[15px] font-bold">
          <Visible>{localizedName(item)}</Visible>
        </h2>
        {title !== name && (
          <span className="text-muted">
            <Visible>{title}</Visible>
          </span>
        )}
        {badges}
      </div>
      {description && <Description text={description} className="text-muted" />}
      <ProblemNotes problems={problems} className="pt-1" />
    </div>
  );
}
