import { lazy, Suspense, useState, type ReactElement } from 'react';
import { goTo } from '@/components/state/place';
import { Button } from '@/components/ui/button';
import type { CallState } from '@/lib/bridge/state';

const SaveCheckDialog = lazy(() => import('./save-check-dialog'));

export function SaveAsCheck({
  connection,
  call,
}: {
  connection: string;
  call: CallState;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [savedName, setSavedName] = useState<string>();
  return (
    <>
      {savedName !== undefined ? (
        <Button
          look="link"
          className="text-[11px]"
          onClick={() => {
            goTo({ panel: 'checks', item: savedName });
          }}
        >
          Saved. Open in Checks
        </Button>
      ) : (
        <Button
          look="small"
          onClick={() => {
            setOpen(true);
          }}
        >
          Save as check
        </Button>
      )}
      {isOpen && (
        <Suspense>
          <SaveCheckDialog
            connection={connection}
            call={call}
            onClose={(name) => {
              setOpen(false);
              if (name !== undefined) setSavedName(name);
            }}
          />
        </Suspense>
      )}
    </>
  );
}
