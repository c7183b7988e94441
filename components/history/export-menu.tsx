import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { onDemand } from '@/components/ui/lazy-view';
import { Menu, MenuItem } from '@/components/ui/menu';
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
    <>
      <Menu align="end" trigger={<Button look="small">{t`Export`}</Button>}>
        <MenuItem
          onSelect={() => {
            setChosenFilter('');
          }}
        >
          {t`The whole trace`}
        </MenuItem>
        {filter.trim() !== '' && (
          <MenuItem
            onSelect={() => {
              setChosenFilter(filter);
            }}
          >
            {t`The filtered rows`}
          </MenuItem>
        )}
      </Menu>
      {chosenFilter !== undefined && (
        <ExportDialog
          connection={connection}
          filter={chosenFilter}
          onClose={() => {
            setChosenFilter(undefined);
          }}
        />
      )}
    </>
  );
}
