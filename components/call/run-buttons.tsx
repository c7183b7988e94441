import type { ReactElement } from 'react';
import { order } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';

interface Props {
  connection: ConnectionState;
  subject: string;
  isRunning: boolean | undefined;
  onRun: () => void;
}

export function RunButtons({
  connection: { id, status },
  subject,
  isRunning,
  onRun,
}: Props): ReactElement {
  return (
    <>
      <Button
        look="primary"
        data-run
        aria-label="Run"
        aria-keyshortcuts="Control+Enter"
        disabled={status !== 'Connected'}
        onClick={onRun}
      >
        Run <span className="font-normal">Ctrl ↵</span>
      </Button>
      {isRunning && (
        <Button
          onClick={() => {
            order('cancel', { connection: id, subject });
          }}
        >
          Cancel
        </Button>
      )}
    </>
  );
}
