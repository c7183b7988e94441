import * as Menu from '@radix-ui/react-dropdown-menu';
import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { onDemand } from '@/components/ui/lazy-view';
import { MENU, MENU_ITEM } from '@/components/ui/menu-styles';
import { t } from '@/lib/i18n/text';

const ExportDialog = onDemand(async () => (await import('./export-dialog')).ExportDialog);

export function ExportMenu({
  connection,
  filter,
}: {
  connection: string;
  filter: string;
}): ReactElement {
  const [chosenFilter, setChosenFilter] = useState<string>();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        <Button look="small">{t`Export`}</Button>
      </Menu.Trigger>
      <Menu.Content align="end" sideOffset={4} className={MENU}>
        <Menu.Item
          className={MENU_ITEM}
          onSelect={() => {
            setChosenFilter('');
          }}
        >
          {t`The whole trace`}
        </Menu.Item>
        {filter.trim() !== '' && (
          <Menu.Item
            className={MENU_ITEM}
            onSelect={() => {
              setChosenFilter(filter);
            }}
          >
            {t`The filtered rows`}
          </Menu.Item>
        )}
      </Menu.Content>
      {chosenFilter !== undefined && (
        <ExportDialog
          connection={connection}
          filter={chosenFilter}
          onClose={() => {
            setChosenFilter(undefined);
          }}
        />
      )}
    </Menu.Root>
  );
}
