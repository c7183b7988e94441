import { useMemo, useState, type ReactElement } from 'react';
import { ExchangeView } from '@/components/content/exchange-view';
import { Controls, type ConversationControls } from '@/components/conversation/controls';
import { LogFrame } from '@/components/conversation/log-frame';
import { useHostOutline } from '@/components/state/host-chat';
import { Button } from '@/components/ui/button';
import type { HostConversationSummary } from '@/lib/host-chat/state';
import { t } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';
import type { ShowSetup } from './change-notes';
import { HostTurn } from './host-turn';
import { ServerSideView } from './server-side-view';

/** Each turn in view is read from the trace, so a long conversation shows only its latest. */
const TURNS_PER_PAGE = 15;
const RAW_PER_PAGE = 2;

interface Props {
  connection: string;
  conversation: HostConversationSummary;
  isLive: boolean;
  showSetup: ShowSetup;
}

export function HostLog({ connection, conversation, isLive, showSetup }: Props): ReactElement {
  const { id, kind, requestCount, latestRequest } = conversation;
  const [pages, setPages] = useState(1);
  const pageSize = kind === 'unreadable' ? RAW_PER_PAGE : TURNS_PER_PAGE;
  // The start moves a page at a time, so that what is being read seldom leaves the log.
  const start = Math.max(Math.floor(requestCount / pageSize) - pages, 0) * pageSize;
  const outline = useHostOutline(connection, id, start) ?? [];
  const controls = useMemo(
    (): ConversationControls => ({
      notesOf: (_, place) => <ServerSideView connection={connection} place={place} />,
      actionsOf: ({ seq }) => (
        <Button
          look="quiet"
          onClick={() => {
            showSetup(seq);
          }}
        >
          {t`What the model was given`}
        </Button>
      ),
    }),
    [connection, showSetup],
  );
  return (
    <Controls value={controls}>
      <LogFrame>
        {start > 0 && (
          <Button
            look="link"
            className="self-center"
            onClick={() => {
              setPages(pages * 2);
            }}
          >
            {t`Show more of the ${formatInteger(start)} earlier requests`}
          </Button>
        )}
        {outline.map((turn) =>
          kind === 'unreadable' ? (
            <RawTurn key={turn.seq} connection={connection} seq={turn.seq} />
          ) : (
            <HostTurn
              key={turn.seq}
              connection={connection}
              outline={turn}
              isLive={isLive}
              isLatest={turn.seq === latestRequest}
              showSetup={showSetup}
            />
          ),
        )}
      </LogFrame>
    </Controls>
  );
}

function RawTurn({ connection, seq }: { connection: string; seq: number }): ReactElement {
  const selection = useState<string | undefined>('Raw');
  return (
    <article aria-label={t`Request that cannot be read`} className="space-y-1.5">
      <p className="text-xs text-muted">
        {t`This request is not in the format of Chat Completions, Messages, Responses or Gemini’s API, so it is shown as it was sent.`}
      </p>
      <div className="flex h-72 flex-col overflow-hidden rounded-md border">
        <ExchangeView connection={connection} seq={seq} selection={selection} />
      </div>
    </article>
  );
}
