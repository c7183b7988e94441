import { Pin, RotateCw, type LucideIcon } from 'lucide-react';
import { useBridge } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { isReplayable, replay } from '@/components/state/replay';
import { isSameRow, useRowMarks } from '@/components/state/row-marks';
import { t } from '@/lib/i18n/text';
import type { Row } from '@/lib/session/rows';

export interface QuickAction {
  label: string;
  Icon: LucideIcon;
  isOn?: boolean;
  run: () => void;
}

/** Gives the actions that a request's row offers: Replay, and Pin or Unpin. */
export function useQuickActions(connection: string): (row: Row) => QuickAction[] {
  const [{ pins }, update] = useRowMarks(connection);
  const isConnected = useBridge(({ connections }) =>
    connections.some(({ id, status }) => id === connection && status === 'Connected'),
  );
  return (row) => {
    if (row.kind !== 'request') return [];
    const others = pins.filter((pin) => !isSameRow(pin, row));
    const isPinned = others.length < pins.length;
    const pinning: QuickAction = {
      label: isPinned ? t`Unpin` : t`Pin`,
      Icon: Pin,
      isOn: isPinned,
      run() {
        update({ pins: isPinned ? others : [...pins, { index: row.index, time: row.time }] });
      },
    };
    if (!isConnected || !isReplayable(row)) return [pinning];
    const run = (): void => void replay(connection, row).catch(showNotice);
    return [{ label: t`Replay`, Icon: RotateCw, run }, pinning];
  };
}
