import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, type ReactElement } from 'react';
import { Controls, type ConversationControls } from '@/components/conversation/controls';
import { ConversationLog } from '@/components/conversation/conversation-log';
import { SaveAsEval } from '@/components/entries/save-as-eval';
import { NoModel } from '@/components/model/no-model';
import { useConversation } from '@/components/state/conversation';
import { dispatch } from '@/components/state/notices';
import { Hint } from '@/components/ui/hint';
import type { ChatSetup } from '@/lib/bridge/chat-contract';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import { Composer } from './composer';
import { useViewOutputs } from './drafts';
import { NextStep } from './next-step';
import { useChatActions } from './use-chat';

interface Props {
  connection: ConnectionState;
  /** Undefined until the first message is sent. */
  conversation: number | undefined;
  setup: ChatSetup | undefined;
}

export function LiveChat({ connection, conversation, setup }: Props): ReactElement {
  const { id } = connection;
  const { state, failure } = useConversation(id, conversation);
  const actions = useChatActions(id, conversation, setup);
  const isWorking = state?.status.isWorking ?? false;
  // The controls must not change with each token, so they read the items when they are used.
  const items = useRef(state?.items);
  useLayoutEffect(() => {
    items.current = state?.items;
  });
  // Each button that moves the chat on then leaves the page, and would take the focus with it.
  const box = useRef<HTMLTextAreaElement>(null);
  const focusBox = useCallback(() => box.current?.focus(), []);
  // A user who has just opened a new chat wants to type. The focus is not taken from another control.
  const awaitsFirstMessage = setup !== undefined && conversation === undefined;
  useEffect(() => {
    if (awaitsFirstMessage && document.activeElement?.matches('body, nav a')) focusBox();
  }, [awaitsFirstMessage, focusBox]);
  const onViewOutput = useViewOutputs(connection);
  const controls = useMemo<ConversationControls>(
    () => ({
      decide(call, decision) {
        focusBox();
        if (conversation !== undefined)
          dispatch('decideCall', { connection: id, conversation, call, decision });
      },
      replace:
        actions &&
        ((seq, parts) => {
          focusBox();
          return actions.say(parts, seq);
        }),
      onViewOutput,
      actionsOf: (turn) => (
        <SaveAsEval
          setup={setup}
          connection={id}
          items={() => items.current?.filter(({ seq }) => seq <= turn.seq) ?? []}
        />
      ),
    }),
    [id, conversation, actions, setup, onViewOutput, focusBox],
  );
  const stop = (): void => {
    focusBox();
    if (conversation !== undefined) dispatch('stopChat', { connection: id, conversation });
  };

  return (
    <Controls value={controls}>
      <ConversationLog key={conversation} connection={id} state={state}>
        {failure && <Hint>{localize(failure)}</Hint>}
        {!setup && <NoModel />}
        {setup && conversation === undefined && (
          <Hint>
            {t`Ask what a user would ask, and see which tool the model picks. Nothing is run until you allow it.`}
          </Hint>
        )}
        {state && actions && !isWorking && (
          <NextStep state={state} actions={actions} onChosen={focusBox} />
        )}
      </ConversationLog>
      <Composer
        box={box}
        connection={connection}
        servers={setup?.servers.map((server) => server.connection) ?? []}
        say={actions?.say}
        stop={isWorking ? stop : undefined}
      />
    </Controls>
  );
}
