import type { ModelExchange } from '@/lib/chat/exchange';
import type { ToolUse } from '@/lib/model/api';
import { withUnwrappedCalls } from './described';
import { keyOf, piecesOfReply } from './pieces';
import type { CallStyle } from './request';
import type { Changes, Standing } from './state';

/** A reply this long is not repeated by chance. */
const QUOTE_LENGTH = 120;

/** Where a piece is in the trace: the `seq` of its request, and its place among that one's pieces. */
export interface PiecePlace {
  request: number;
  piece: number;
}

/** One request as the index keeps it. Its texts stay in the trace. */
export interface TurnRecord {
  seq: number;
  /** Its place in its conversation, counted from 1. */
  ordinal: number;
  callStyle: CallStyle;
  standing: Standing;
  changes: Changes;
  /** The places of the pieces that it adds, less the results that are filed under their calls. */
  added: number[];
  /** The `seq` of the request whose reply it follows, and whose calls' results it may have. */
  follows?: number;
  /** By the call's place in the reply. */
  results: Map<number, PiecePlace>;
  /** Read when a later request is compared with it. */
  reply?: ReplyRecord;
}

export interface ReplyRecord {
  id: string | undefined;
  keys: number[];
  calls: Pick<ToolUse, 'id' | 'name'>[];
  /** A stretch from the middle of a long text, by which a summary is known when it is sent back. */
  quote: string | undefined;
  /** The `seq` of the exchange's end. */
  end: number | undefined;
  isUsable: boolean;
}

export function replyRecordOf(exchange: ModelExchange, style: CallStyle): ReplyRecord {
  const reply = withUnwrappedCalls(exchange.reply, style);
  const keys = piecesOfReply(reply).map(keyOf);
  const from = Math.floor((reply.text.length - QUOTE_LENGTH) / 2);
  return {
    id: reply.id,
    keys,
    calls: reply.calls.map(({ id, name }) => ({ id, name })),
    // A slice would keep the whole text in memory.
    quote: from < 0 ? undefined : structuredClone(reply.text.slice(from, from + QUOTE_LENGTH)),
    end: exchange.ending?.seq,
    isUsable: exchange.status === 'done' && keys.length > 0,
  };
}
