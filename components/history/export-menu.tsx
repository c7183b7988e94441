import * as Menu from '@radix-ui/react-dropdown-menu';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { showSuccess, showNotice } from '@/components/state/notices';
import { exportTrace } from '@/components/state/traces';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download-button';
import { MENU, MENU_ITEM } from '@/components/ui/menu-styles';
import { formatCount } from '@/lib/text/units';

const FILE_NAME = 'trace.jsonl';

export function ExportMenu({
  connection,
  filter,
}: {
  connection: string;
  filter: string;
}): ReactElement {
  const exporting = useMutation({
    mutationFn: (chosen: string) => exportTrace(connection, chosen),
    onError: showNotice,
    onSuccess({ file, events, masked }) {
      download(FILE_NAME, file);
      showSuccess(
        `Exported ${formatCount(events, 'event')}, with ${formatCount(masked, 'secret')} masked. Only known secrets are, so read it before you share it.`,
      );
    },
  });
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        <Button look="small" disabled={exporting.isPending}>
          {exporting.isPending ? 'Exporting…' : 'Export'}
        </Button>
      </Menu.Trigger>
      <Menu.Content align="end" sideOffset={4} className={MENU}>
        <Menu.Item
          className={MENU_ITEM}
          onSelect={() => {
            exporting.mutate('');
          }}
        >
          The whole trace
        </Menu.Item>
        {filter.trim() !== '' && (
          <Menu.Item
            className={MENU_ITEM}
            onSelect={() => {
              exporting.mutate(filter);
            }}
          >
            The filtered rows
          </Menu.Item>
        )}
      </Menu.Content>
    </Menu.Root>
  );
}
