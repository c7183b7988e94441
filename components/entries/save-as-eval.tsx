import { useState, type ReactElement } from 'react';
import { goTo } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { onDemand } from '@/components/ui/lazy-view';
import type { ChatSetup } from '@/lib/bridge/chat-contract';
import type { ChatItem } from '@/lib/chat/state';
import { t } from '@/lib/i18n/text';

const SaveEvalDialog = onDemand(async () => (await import('./save-eval-dialog')).SaveEvalDialog);

interface Props {
  connection: string;
  /** Gives the conversation, up to and including the turn to save. */
  items: () => ChatItem[];
  setup: ChatSetup | undefined;
}

export function SaveAsEval({ connection, items, setup }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [savedName, setSavedName] = useState<string>();
  return (
    <>
      {savedName === undefined ? (
        <Button
          look="quiet"
          onClick={() => {
            setOpen(true);
          }}
        >
          {t`Save as eval`}
        </Button>
      ) : (
        <Button
          look="link"
          className="text-[11px]"
          onClick={() => {
            goTo({ server: connection, panel: 'evals', item: savedName });
          }}
        >
          {t`Saved. Open in Evals`}
        </Button>
      )}
      {isOpen && (
        <SaveEvalDialog
          connection={connection}
          items={items()}
          setup={setup}
          onClose={(name) => {
            setOpen(false);
            setSavedName(name);
          }}
        />
      )}
    </>
  );
}
