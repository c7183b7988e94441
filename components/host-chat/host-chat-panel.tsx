import { useCallback, useState, type ReactElement } from 'react';
import { numberIn } from '@/components/state/address';
import { useHostConversations } from '@/components/state/host-chat';
import { goTo, useRoute } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import { useIsSmall } from '@/components/ui/window-size';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import { ConversationSelect, latestOf } from './conversation-select';
import { HostLog } from './host-log';
import { SetupPane } from './setup-pane';

/** In the address, `item` is the conversation, and `run` the request whose setup is shown. */
const ROUTE_KEYS = ['item', 'run'] as const;

/** What a real host and its model said to each other, as a model tap recorded it. */
export function HostChatPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { item, run } = useRoute(ROUTE_KEYS);
  const { data: conversations, error } = useHostConversations(connection.id);
  const chosen = conversations?.find(({ id }) => id === numberIn(item));
  const shown = chosen ?? latestOf(conversations ?? []);
  const request = chosen && numberIn(run);
  const isSmall = useIsSmall();
  const [showsSetup = !isSmall || request !== undefined, setShowsSetup] = useState<boolean>();
  const id = shown?.id;
  const showSetup = useCallback(
    (seq: number, tab?: string) => {
      goTo({ item: String(id), run: String(seq), ...(tab && { tab }) }, { replace: true });
      setShowsSetup(true);
    },
    [id],
  );

  const phase = connection.recording?.phase;
  if (error && !conversations) return <Hint>{localize(error.message)}</Hint>;
  // The view shows a conversation's end, so what it read before the file's end would be wasted.
  if (!conversations || phase === 'reading') return <Hint>{t`Reading the requests…`}</Hint>;
  if (!shown) return <NoRequests isLive={phase === 'live'} />;
  const isReadable = shown.kind !== 'unreadable';
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <header className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-3.5 py-1.5">
        <h2 className="text-[15px] font-bold narrow:sr-only">{t`Conversation`}</h2>
        <ConversationSelect conversations={conversations} chosen={chosen} />
        {isReadable && (
          <Button
            aria-expanded={showsSetup}
            className="ml-auto aria-expanded:bg-selected aria-expanded:text-accent"
            onClick={() => {
              if (showsSetup) goTo({ run: undefined }, { replace: true });
              setShowsSetup(!showsSetup);
            }}
          >
            {t`Tools and prompt`}
          </Button>
        )}
      </header>
      <div className="relative flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <HostLog
            key={`${connection.id} ${shown.id}`}
            connection={connection.id}
            conversation={shown}
            isLive={phase !== 'ended'}
            showSetup={showSetup}
          />
        </div>
        {showsSetup && isReadable && (
          <SetupPane
            connection={connection.id}
            seq={request ?? shown.latestRequest}
            isChosen={request !== undefined}
          />
        )}
      </div>
    </div>
  );
}

function NoRequests({ isLive }: { isLive: boolean }): ReactElement {
  return (
    <Hint>
      <p>
        {isLive
          ? t`No host has asked the model yet. Give your host the address that the tap printed as its base URL, and ask it a question.`
          : t`No host asked the model while this tap ran. Start the tap again, and give your host the address that it prints as its base URL.`}
      </p>
      <p>{t`Any other request to that address is in History.`}</p>
    </Hint>
  );
}
