import type { KeyboardEvent, ReactElement } from 'react';
import { isSameRow, useRowMarks } from '@/components/state/row-marks';
import { useRowAt } from '@/components/state/trace-queries';
import { rowForKey } from '@/components/ui/row-keys';
import type { RowMark } from '@/lib/history/views';
import { t } from '@/lib/i18n/text';
import type { Row } from '@/lib/session/rows';
import { HistoryRow } from './history-row';
import { useQuickActions } from './use-quick-actions';

interface Props {
  connection: string;
  selected: Row | undefined;
  onSelect: (row: Row) => void;
}

/** The requests that stay in view, whatever is scrolled, filtered or cleared. */
export function PinnedRows(props: Props): ReactElement | null {
  const [{ pins }] = useRowMarks(props.connection);
  if (pins.length === 0) return null;
  const navigate = (event: KeyboardEvent<HTMLElement>): void => {
    const current = pins.findIndex(({ index }) => index === props.selected?.index);
    const row = event.currentTarget.children[rowForKey(event, current, pins.length) ?? -1];
    if (!(row instanceof HTMLElement)) return;
    row.click();
    row.scrollIntoView({ block: 'nearest' });
  };
  return (
    <div
      role="grid"
      aria-label={t`Pinned requests`}
      tabIndex={0}
      className="@container max-h-[max(1.625rem,35%)] shrink-0 overflow-y-auto border-b-2 border-b-edge bg-shade empty:hidden"
      onKeyDown={navigate}
    >
      {pins.map((pin) => (
        <PinnedRow key={`${pin.index} ${pin.time}`} {...props} pin={pin} />
      ))}
    </div>
  );
}

function PinnedRow({
  connection,
  selected,
  onSelect,
  pin,
}: Props & { pin: RowMark }): ReactElement | null {
  const row = useRowAt(connection, pin.index);
  const actionsOf = useQuickActions(connection);
  if (!row || !isSameRow(row, pin)) return null;
  return (
    <HistoryRow
      row={row}
      actions={actionsOf(row)}
      selected={row.index === selected?.index}
      onSelect={() => {
        onSelect(row);
      }}
    />
  );
}
