import type { ReactElement } from 'react';
import { useConversation } from '@/components/state/conversation';
import { Hint } from '@/components/ui/hint';
import { localize, t } from '@/lib/i18n/text';
import { ConversationLog } from './conversation-log';

/** A conversation in a connection's trace, to be read. */
export function ConversationView({
  connection,
  conversation,
}: {
  connection: string;
  conversation: number;
}): ReactElement {
  const { state, failure } = useConversation(connection, conversation);
  if (!state) return <Hint>{localize(failure) ?? t`Reading the conversation…`}</Hint>;
  return <ConversationLog key={conversation} connection={connection} state={state} />;
}
