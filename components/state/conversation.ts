import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ConversationSummary, ConversationUpdate } from '@/lib/bridge/chat-contract';
import { pauseMsFor } from '@/lib/chat/pace';
import type { ChatItem } from '@/lib/chat/state';
import { messageOf } from '@/lib/errors';
import type { Row } from '@/lib/session/rows';
import { ask, UNREACHABLE } from './bridge';
import { useIsProxyReachable } from './connections';
import { liveKey } from './query-client';

/** A model can write faster than this. The next update then has all that came meanwhile. */
const MIN_MS_BETWEEN_UPDATES = 5;

export interface ConversationState extends Pick<ConversationUpdate, 'ending' | 'status'> {
  /** An item that has not changed stays the same object, so that it is not rendered again. */
  items: ChatItem[];
}

interface Followed {
  state?: ConversationState;
  failure?: string;
}

export function useConversations(connection: string): ConversationSummary[] | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'conversations'],
    queryFn: () => ask('conversations', { connection }),
    structuralSharing: true,
  }).data;
}

/** Follows a conversation. What was read stays on screen if the proxy goes away. */
export function useConversation(connection: string, conversation: number | undefined): Followed {
  const key = `${connection} ${String(conversation)}`;
  const isReachable = useIsProxyReachable();
  const [followed, setFollowed] = useState<Followed & { key: string }>();
  useEffect(() => {
    if (conversation === undefined || !isReachable) return undefined;
    const leaving = new AbortController();
    const show = (next: Followed): void => {
      if (!leaving.signal.aborted) setFollowed({ key, ...next });
    };
    follow(connection, conversation, leaving.signal, show).catch((error: unknown) => {
      if (messageOf(error) !== UNREACHABLE) show({ failure: messageOf(error) });
    });
    return () => {
      leaving.abort();
    };
  }, [connection, conversation, key, isReachable]);
  return followed?.key === key ? followed : {};
}

async function follow(
  connection: string,
  conversation: number,
  signal: AbortSignal,
  show: (followed: Followed) => void,
): Promise<void> {
  let items: ChatItem[] = [];
  let frame = 0;
  let known: { revision: number; status: string } | undefined;
  while (!signal.aborted) {
    const update = await ask('conversation', { connection, conversation, known });
    const { revision, length, changed, ending, status } = update;
    items = items.slice(0, length);
    for (const [place, item] of changed) items[place] = item;
    known = { revision, status: JSON.stringify(status) };
    const state = { items, ending, status };
    // Rendering at the start of a frame paints the latest token in that frame, and only once.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      flushSync(() => {
        show({ state });
      });
    });
    const pauseMs = Math.max(MIN_MS_BETWEEN_UPDATES, pauseMsFor(items.at(-1)));
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** The History row of a request that has settled, and so no longer changes. */
export function useRowOfEvent(connection: string, seq: number | undefined): Row | undefined {
  const { data } = useQuery({
    queryKey: ['row of event', connection, seq],
    queryFn: seq === undefined ? skipToken : () => ask('rowOfEvent', { connection, seq }),
  });
  return data ?? undefined;
}

export function useAllowedTools(connection: string): string[] | undefined {
  return useQuery({
    queryKey: [...liveKey(connection), 'allowed tools'],
    queryFn: () => ask('allowedTools', { connection }),
    structuralSharing: true,
  }).data;
}
