import { useState, type ReactElement } from 'react';
import { goTo } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { onDemand } from '@/components/ui/lazy-view';
import { t } from '@/lib/i18n/text';
import type { RowStatus } from '@/lib/session/rows';
import type { CallState } from '@/lib/session/state';

const ANSWERED: RowStatus[] = ['ok', 'error', 'tool error', 'problem'];

const SaveCheckDialog = onDemand(async () => (await import('./save-check-dialog')).SaveCheckDialog);

export function SaveAsCheck({
  connection,
  call,
}: {
  connection: string;
  call: CallState;
}): ReactElement {
  // A rerun or a subscription may bring a newer call while the dialog is open.
  const [saving, setSaving] = useState<CallState>();
  const [saved, setSaved] = useState<{ row: number; name: string }>();
  const isAnswered = call.phase === 'done' && ANSWERED.includes(call.last.status);
  return (
    <>
      {saved?.row === call.first.index ? (
        <Button
          look="link"
          className="text-[11px]"
          onClick={() => {
            goTo({ panel: 'checks', item: saved.name });
          }}
        >
          {t`Saved. Open in Checks`}
        </Button>
      ) : (
        isAnswered && (
          <Button
            look="small"
            onClick={() => {
              setSaving(call);
            }}
          >
            {t`Save as check`}
          </Button>
        )
      )}
      {saving && (
        <SaveCheckDialog
          connection={connection}
          call={saving}
          onClose={(name) => {
            setSaving(undefined);
            if (name !== undefined) setSaved({ row: saving.first.index, name });
          }}
        />
      )}
    </>
  );
}
