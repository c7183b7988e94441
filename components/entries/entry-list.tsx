import type { ReactElement, ReactNode } from 'react';
import { ItemList } from '@/components/content/item-list';
import { goTo } from '@/components/state/route';
import { Badge } from '@/components/ui/badge';
import { t } from '@/lib/i18n/text';
import type { FileEntry } from './file-entries';

interface Props {
  label: string;
  placeholder: string;
  entries: FileEntry[];
  selected: FileEntry;
  /** Shows how the entry's last run ended. */
  badge: (entry: FileEntry) => ReactNode;
}

export function EntryList({ entries, badge, ...list }: Props): ReactElement {
  return (
    <ItemList
      {...list}
      items={entries}
      onSelect={({ key }, by) => {
        goTo({ item: key }, { replace: by === 'key' });
      }}
      badge={(entry) => (
        <>
          {entry.draft && <Badge>{t`unsaved`}</Badge>}
          {badge(entry)}
        </>
      )}
    />
  );
}
