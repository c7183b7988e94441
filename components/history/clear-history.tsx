import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { useRowMarks } from '@/components/state/row-marks';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/text';
import { formatClock } from '@/lib/text/units';

export function ClearButton({ connection }: { connection: string }): ReactElement {
  const [, update] = useRowMarks(connection);
  const clear = async (): Promise<void> => {
    const [last] = (await ask('rows', { connection, view: 'all', start: 'end', count: 1 })).rows;
    if (last) update({ cleared: { index: last.index, time: last.time } });
  };
  return (
    <Button
      look="small"
      aria-label={t`Clear history`}
      title={t`Hide the rows so far. The trace keeps them.`}
      onClick={() => void clear().catch(showNotice)}
    >
      {t`Clear`}
    </Button>
  );
}

export function ClearedNote({ connection }: { connection: string }): ReactElement | null {
  const [{ cleared }, update] = useRowMarks(connection);
  if (!cleared) return null;
  return (
    <p className="shrink-0 border-t px-2 text-xs leading-6 text-muted">
      {t`Rows up to ${formatClock(cleared.time).slice(0, 8)} are cleared from this view.`}{' '}
      <Button
        look="link"
        onClick={() => {
          update({ cleared: undefined });
        }}
      >
        {t`Show all`}
      </Button>
    </p>
  );
}
