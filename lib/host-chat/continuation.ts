import { KeyBag, type Fingerprint, type SentRequest } from './fingerprint';
import { isOfModel } from './pieces';
import type { ReplyRecord, TurnRecord } from './turn-record';

/** The ways in which a request can continue a conversation, the least certain first. */
const TIES = ['quotes', 'overlaps', 'extends', 'retries', 'answers'] as const;

export interface Continuation {
  tie: (typeof TIES)[number];
  /** How many of the request's pieces the conversation has. */
  shared: number;
}

/** The latest request of a conversation, with its turn. */
export interface Tip {
  sent: Fingerprint;
  turn: TurnRecord;
}

/**
 * No API has an id for a conversation, so this goes by content. Each session of a host may begin
 * with the same context and question, so the proof is a reply of the model's that is sent back.
 */
export function continuationOf(
  request: SentRequest,
  { sent, turn }: Tip,
  turns: readonly TurnRecord[],
): Continuation | undefined {
  const { keys, pieces, previousResponse } = request;
  const { reply } = turn;
  // The search starts at the end, because a request mostly goes on from the latest reply.
  const hasReply = (fits: (reply: ReplyRecord) => boolean): boolean =>
    turns.findLastIndex((one) => one.reply && fits(one.reply)) >= 0;
  if (previousResponse !== undefined && hasReply(({ id }) => id === previousResponse))
    return { tie: 'answers', shared: Infinity };
  if (previousResponse !== undefined && previousResponse !== sent.previousResponse)
    return undefined;

  const known = new KeyBag([...sent.keys, ...(reply?.keys ?? [])]);
  const shared = keys.filter((key) => known.take(key)).length;
  const hasSameSystem = request.system === sent.system;
  if (sent.keys.every((key, index) => key === keys[index])) {
    const addedKeys = keys.slice(sent.keys.length);
    if (reply?.keys.some((key) => addedKeys.includes(key))) return { tie: 'answers', shared };
    const hasFailed = reply?.end !== undefined && reply.end < request.seq && !reply.isUsable;
    const isRepeated = addedKeys.length === 0 && turns.length > 1 && pieces.some(isOfModel);
    if (hasSameSystem && (hasFailed || isRepeated)) return { tie: 'retries', shared };
    if (hasSameSystem && pieces.slice(sent.keys.length).some(isOfModel))
      return { tie: 'extends', shared };
  }

  const given = new Set(keys);
  const isMostlyShared = shared * 2 >= Math.min(keys.length, sent.keys.length);
  if (isMostlyShared && hasReply((earlier) => earlier.keys.some((key) => given.has(key))))
    return { tie: 'overlaps', shared };
  return hasSameSystem && quotesReply(request, turns.at(-1))
    ? { tie: 'quotes', shared }
    : undefined;
}

function quotesReply({ pieces }: SentRequest, turn: TurnRecord | undefined): boolean {
  const quote = turn?.reply?.quote;
  return (
    quote !== undefined &&
    pieces.some(
      (piece) => 'part' in piece && piece.part.type === 'text' && piece.part.text.includes(quote),
    )
  );
}

export function isCloser(one: Continuation, other: Continuation): boolean {
  const lead = TIES.indexOf(one.tie) - TIES.indexOf(other.tie);
  return lead === 0 ? one.shared > other.shared : lead > 0;
}
