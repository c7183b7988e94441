import { Ellipsis } from 'lucide-react';
import type { ReactElement } from 'react';
import { CopyAsItems } from '@/components/call/copy-as';
import { isReadOnly } from '@/components/content/read-only';
import { editInConsole } from '@/components/state/console';
import { updateHistoryPane, useHistoryPane } from '@/components/state/history-pane';
import { useEvent } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { useCopy } from '@/components/ui/copy-button';
import { focusOnceShown } from '@/components/ui/focus';
import { Menu, MenuItem } from '@/components/ui/menu';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { objectAt, stringAt } from '@/lib/json/value';
import { templateOfSubject } from '@/lib/protocol/items';
import { itemAskedFor } from '@/lib/protocol/lists';
import { messageOfRow } from '@/lib/protocol/message';
import type { Row } from '@/lib/session/rows';
import { OpenInForm } from './open-in-form';
import { useQuickActions } from './use-quick-actions';

export function RowActions({
  connection,
  row,
}: {
  connection: ConnectionState;
  row: Row;
}): ReactElement {
  const { id } = connection;
  const { pinned } = useHistoryPane(id);
  const { data: event } = useEvent(id, row.event);
  const actionsOf = useQuickActions(id);
  const [outcome, copy] = useCopy();
  const sent = event?.kind === 'frame' && event.from === 'client' ? event.raw : undefined;
  const request =
    row.kind === 'request' && sent !== undefined ? messageOfRow(sent, row.id) : undefined;
  const subject = event?.kind === 'frame' ? event.subject : undefined;
  const item = templateOfSubject(subject) ?? itemAskedFor(row.method, request?.params);
  const isTrace = isReadOnly(connection);
  const canSend = sent !== undefined && !isTrace;
  return (
    <>
      {item && isTrace && <OpenInForm connection={id} row={row} item={item} request={request} />}
      {canSend && (
        <Button
          look="small"
          aria-label={t`Edit and resend`}
          onClick={() => {
            editInConsole(connection, sent);
            focusOnceShown('[data-stage] [role=textbox]');
          }}
        >
          <span className="xl:hidden">{t`Edit`}</span>
          <span className="max-xl:hidden">{t`Edit and resend`}</span>
        </Button>
      )}
      <Menu
        align="end"
        trigger={
          <Button look="small" aria-label={t`More for this row`}>
            {outcome ?? <Ellipsis size={14} />}
          </Button>
        }
      >
        {actionsOf(row).map(({ label, run }) => (
          <MenuItem key={label} onSelect={run}>
            {label}
          </MenuItem>
        ))}
        <MenuItem
          onSelect={() => {
            updateHistoryPane(id, { pinned: row, part: 'Compare' });
          }}
        >
          {t`Compare with another row…`}
        </MenuItem>
        {pinned && (
          <MenuItem
            onSelect={() => {
              updateHistoryPane(id, { pinned: undefined, part: undefined });
            }}
          >
            {t`Stop comparing`}
          </MenuItem>
        )}
        {canSend && request && (
          <CopyAsItems
            connection={id}
            copy={copy}
            labelOf={(format) => t`Copy as ${format}`}
            request={() => ({
              method: stringAt(request, 'method') ?? '',
              params: objectAt(request, 'params'),
            })}
          />
        )}
      </Menu>
    </>
  );
}
