import { useState, type ReactElement } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { ConversationView } from '@/components/conversation/conversation-view';
import { HostSelect } from '@/components/model/host-select';
import { ModelPicker } from '@/components/model/model-picker';
import { ToolCosts } from '@/components/model/tool-costs';
import { numberIn } from '@/components/state/address';
import { useConversations } from '@/components/state/conversation';
import { goTo, useRoute } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { useIsSmall } from '@/components/ui/window-size';
import type { ConversationSummary } from '@/lib/bridge/chat-contract';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { formatClock } from '@/lib/text/units';
import { useChatSettings } from './drafts';
import { LiveChat } from './live-chat';
import { SettingsPane } from './settings-pane';
import { useChatServers, useChatSetup } from './use-chat';

/** In the address, the chat that has no message yet. */
const NEW_CHAT = 'new';

export function ChatPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { item } = useRoute();
  const conversations = useConversations(connection.id);
  const isTrace = isReadOnly(connection);
  const latest = conversations?.findLast(({ purpose }) => isTrace || purpose === 'chat');
  const id = item === NEW_CHAT ? undefined : (numberIn(item) ?? latest?.id);
  const purpose = conversations?.find((known) => known.id === id)?.purpose ?? 'chat';
  const settings = useChatSettings(connection);
  const servers = useChatServers(connection);
  const setup = useChatSetup(servers, settings[0]);
  const isSmall = useIsSmall();
  const [showsSettings = !isSmall, setShowsSettings] = useState<boolean>();

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <header className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-3.5 py-1.5">
        <h2 className="text-[15px] font-bold narrow:sr-only">{t`Chat`}</h2>
        <ChatSelect conversations={conversations ?? []} selected={id} />
        {!isTrace && (
          <>
            <Button
              disabled={id === undefined}
              className="mr-auto"
              onClick={() => {
                goTo({ item: NEW_CHAT });
              }}
            >
              {t`New chat`}
            </Button>
            {setup && <ToolCosts servers={setup.servers} />}
            <ModelPicker />
            <HostSelect />
            <Button
              aria-expanded={showsSettings}
              className="aria-expanded:bg-selected aria-expanded:text-accent"
              onClick={() => {
                setShowsSettings(!showsSettings);
              }}
            >
              {t`Tools and prompt`}
            </Button>
          </>
        )}
      </header>
      <div className="relative flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          {id !== undefined && (isTrace || purpose !== 'chat') ? (
            <ConversationView connection={connection.id} conversation={id} />
          ) : (
            !isTrace &&
            conversations && <LiveChat connection={connection} conversation={id} setup={setup} />
          )}
        </div>
        {showsSettings && !isTrace && <SettingsPane servers={servers} settings={settings} />}
      </div>
    </div>
  );
}

function ChatSelect({
  conversations,
  selected,
}: {
  conversations: ConversationSummary[];
  selected: number | undefined;
}): ReactElement | null {
  if (conversations.length === 0) return null;
  return (
    <select
      aria-label={t`Chats`}
      className="control w-auto max-w-72 narrow:max-w-44"
      value={selected ?? NEW_CHAT}
      onChange={({ target }) => {
        goTo({ item: target.value });
      }}
    >
      {selected === undefined && <option value={NEW_CHAT}>{t`Not yet begun`}</option>}
      {conversations.toReversed().map(({ id, purpose, title, time }) => (
        <option key={id} value={id}>
          {formatClock(time).slice(0, 5)} {purpose === 'eval' && `${t`eval ${id}:`} `}
          {purpose === 'sampling' && `${t`sampling ${id}:`} `}
          {title || (purpose === 'sampling' && t`Sampling`)}
        </option>
      ))}
    </select>
  );
}
