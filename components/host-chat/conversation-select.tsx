import type { ReactElement } from 'react';
import { goTo } from '@/components/state/route';
import type { HostConversationSummary } from '@/lib/host-chat/state';
import { localize, t } from '@/lib/i18n/text';
import { formatClock, formatCount } from '@/lib/text/units';

interface Props {
  conversations: HostConversationSummary[];
  /** Without a choice, the view moves on to each conversation that the host continues. */
  chosen: HostConversationSummary | undefined;
}

/** The conversation that was last continued. A request for a title or a route does not replace it. */
export function latestOf(all: HostConversationSummary[]): HostConversationSummary | undefined {
  const byActivity = all.toSorted((a, b) => b.latestRequest - a.latestRequest);
  return byActivity.find(({ kind }) => kind === 'with-tools') ?? byActivity[0];
}

export function ConversationSelect({ conversations, chosen }: Props): ReactElement {
  const latest = latestOf(conversations);
  return (
    <>
      <select
        aria-label={t`Conversations`}
        className="control w-auto max-w-96 narrow:max-w-[55%]"
        value={chosen?.id ?? ''}
        onChange={({ target }) => {
          goTo({ item: target.value || undefined });
        }}
      >
        <option value="">{t`Latest: ${latest ? titleOf(latest) : ''}`}</option>
        {conversations.toReversed().map((conversation) => (
          <option key={conversation.id} value={conversation.id}>
            {formatClock(conversation.time).slice(0, 5)} {titleOf(conversation)}
          </option>
        ))}
      </select>
      {conversations.length > 1 && (
        <span className="text-[11px] text-muted">
          {localize(formatCount(conversations.length, 'conversation'))}
        </span>
      )}
    </>
  );
}

function titleOf({ kind, title, requestCount }: HostConversationSummary): string {
  const requests = formatCount(requestCount, 'request');
  if (kind === 'unreadable') return t`Not readable (${requests})`;
  return kind === 'with-tools'
    ? `${title} (${localize(requests)})`
    : t`${title} (${requests}, no tools)`;
}
