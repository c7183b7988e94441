import { useState, type ReactElement, type ReactNode } from 'react';
import type { ConversationState } from '@/components/state/conversation';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';
import { LogFrame } from './log-frame';
import { MessageView } from './message-view';
import { TurnView } from './turn-view';

/** A long conversation shows its latest items, so that a token costs no more than in a short one. */
const ITEMS_PER_PAGE = 60;

interface Props {
  connection: string;
  state: ConversationState | undefined;
  /** Shown after the last item. */
  children?: ReactNode;
}

export function ConversationLog({ connection, state, children }: Props): ReactElement {
  const { items = [], status } = state ?? {};
  const [pages, setPages] = useState(1);
  // The start moves a page at a time, so that what is being read seldom leaves the log.
  const start = Math.max(Math.floor(items.length / ITEMS_PER_PAGE) - pages, 0) * ITEMS_PER_PAGE;
  const lastMessage = items.findLast(({ kind }) => kind === 'message');
  const asking = status?.call?.needsDecision && `${status.call.request} ${status.call.index}`;
  return (
    <LogFrame
      message={lastMessage?.seq}
      waitingCall={asking || undefined}
      isBusy={status?.isWorking && !asking}
    >
      {start > 0 && (
        <Button
          look="link"
          className="self-center"
          onClick={() => {
            setPages(pages + 1);
          }}
        >
          {t`Show more of the ${formatInteger(start)} earlier messages`}
        </Button>
      )}
      {items
        .slice(start)
        .map((item) =>
          item.kind === 'message' ? (
            <MessageView key={item.seq} message={item} />
          ) : (
            <TurnView
              key={item.seq}
              connection={connection}
              turn={item}
              isLive={status?.isLive ?? false}
              isWorking={item === items.at(-1) && (status?.isWorking ?? false)}
              isRecent={item.seq > (lastMessage?.seq ?? 0)}
              current={status?.call?.request === item.seq ? status.call : undefined}
            />
          ),
        )}
      {children}
    </LogFrame>
  );
}
