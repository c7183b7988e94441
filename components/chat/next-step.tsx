import type { ReactElement } from 'react';
import type { ConversationState } from '@/components/state/conversation';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/text';
import type { ChatActions } from './use-chat';

/** What the user can do once the model has stopped working. */
export function NextStep({
  state: { items, ending, status },
  actions: { say, resume },
  onChosen,
}: {
  state: ConversationState;
  actions: ChatActions;
  onChosen: () => void;
}): ReactElement | null {
  const message = items.findLast((item) => item.kind === 'message');
  if (!message) return null;
  const askAgain = (): void => {
    onChosen();
    void say(message.parts, message.seq);
  };
  const goOn = (): void => {
    onChosen();
    resume();
  };
  return (
    <div className="flex flex-wrap items-center gap-2 px-2.5">
      {ending === 'steps' && (
        <>
          <span className="text-warn">
            {t`The model has used all its steps without an answer.`}
          </span>
          <Button look="small" onClick={goOn}>
            {t`Continue`}
          </Button>
        </>
      )}
      {status.hasRestarted ? (
        <>
          <span className="text-muted">{t`The server has restarted since you asked.`}</span>
          <Button look="primary" onClick={askAgain}>
            {t`Ask again`}
          </Button>
        </>
      ) : (
        // After a failure, the calls that were already run are not made again.
        <Button look="small" onClick={ending === 'failed' ? goOn : askAgain}>
          {t`Retry`}
        </Button>
      )}
    </div>
  );
}
