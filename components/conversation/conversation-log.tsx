import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { ConversationState } from '@/components/state/conversation';
import { Button } from '@/components/ui/button';
import { preloadMarkdown } from '@/components/ui/markdown';
import { formatInteger } from '@/lib/text/units';
import { MessageView } from './message-view';
import { TurnView } from './turn-view';
import { useFollowEnd } from './use-follow-end';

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
  useEffect(preloadMarkdown, []);
  // The start moves a page at a time, so that what is being read seldom leaves the log.
  const start = Math.max(Math.floor(items.length / ITEMS_PER_PAGE) - pages, 0) * ITEMS_PER_PAGE;
  const lastMessage = items.findLast(({ kind }) => kind === 'message');
  const asking = status?.call?.needsDecision && `${status.call.request} ${status.call.index}`;
  const { scroller, content } = useFollowEnd(lastMessage?.seq, asking || undefined);
  return (
    <div
      ref={scroller}
      role="log"
      aria-label="Conversation"
      aria-busy={status?.isWorking && !asking}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto"
    >
      <div ref={content} className="mx-auto flex min-h-full max-w-4xl flex-col gap-2.5 px-3.5 py-3">
        {start > 0 && (
          <Button
            look="link"
            className="self-center"
            onClick={() => {
              setPages(pages + 1);
            }}
          >
            Show more of the {formatInteger(start)} earlier messages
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
      </div>
    </div>
  );
}
