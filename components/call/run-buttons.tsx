import type { ReactElement } from 'react';
import { order } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { ControlEnterButton } from '@/components/ui/control-enter-button';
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
      <ControlEnterButton
        label="Run"
        data-run

        disabled={status !== 'Connected'}
        onClick={onRun}
      />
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
