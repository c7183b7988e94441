import { useRef, useState, type ReactElement } from 'react';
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
  const button = useRef<HTMLButtonElement>(null);
  const choose = (chosen: string) => (): void => {
    // The dialog gives the focus back to where it was, and the menu's item will be gone by then.
    button.current?.focus();
    setChosenFilter(chosen);
  };
  return (
    <>
      <Menu align="end" trigger={<Button ref={button} look="small">{t`Export`}</Button>}>
        <MenuItem onSelect={choose('')}>{t`The whole trace`}</MenuItem>
        {filter.trim() !== '' && (
          <MenuItem onSelect={choose(filter)}>{t`The filtered rows`}</MenuItem>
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
