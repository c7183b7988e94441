import { withUnwrappedCalls } from '@/lib/host-chat/described';
import type { HostChats } from '@/lib/host-chat/host-chats';
import { isOfModel, partsOfPiece, piecesOf } from '@/lib/host-chat/pieces';
import type { HostRequest, HostTool } from '@/lib/host-chat/request';
import { isImage } from '@/lib/host-chat/requests/content';
import type { ToolUse } from '@/lib/model/api';
import { argumentsOf } from '@/lib/model/writing';
import { headerIn } from '@/lib/protocol/transport';
import { RecentMap } from '@/lib/recent-map';
import type { EventOf } from '@/lib/trace/events';
import type { GivenResult } from './changes/results';
import { hostNamedIn } from './host-names';
import type { Asked } from './link-calls';
import type { IndexedTrace } from './server-record';
import { withPlainSpaces, type OfferedTool } from './tools';
import { wordingOf } from './wording';

const REMEMBERED_OFFERS = 16;
const SEARCH_TOOL = /tool_?search|search_?tools?/i;

/** The tools of a request. Requests that have the same tools share one. */
export interface Offer {
  tools: OfferedTool[];
  /** The model can search for further tools, so one that is absent may still be within its reach. */
  canSearch: boolean;
}

/** One request of the host's, with the calls in its reply. */
export interface ModelTurn {
  seq: number;
  row: number;
  time: number;
  host: string | undefined;
  /** Whether the model had not replied before in this conversation. */
  isOpening: boolean;
  offer: Offer;
  calls: AskedCall[];
}

export interface AskedCall extends Asked, Pick<ToolUse, 'name' | 'namespace'> {
  turn: ModelTurn;
  /** The result as the first request that had it gave it, and that request's row. */
  given?: GivenResult & { row: number };
}

/** What a model tap's trace says of tools: those offered, those called, and the results given. */
export class ModelRecord {
  /** By the row of their request, oldest first. */
  readonly turns = new Map<number | undefined, ModelTurn>();
  private readCount = 0;
  private worded: { row: number; wording: string } | undefined;
  private readonly replying = new Set<ModelTurn>();
  private readonly offers = new RecentMap<string, Offer>(REMEMBERED_OFFERS);

  constructor(
    private readonly trace: IndexedTrace,
    private readonly chats: HostChats,
  ) {}

  /** Reads one more request. Returns false once it has read all that the trace has. */
  readNext(): boolean {
    const { tapped, rowOfRequest } = this.trace.history.modelRows;
    this.chats.update();
    for (const turn of this.replying) this.readReply(turn);
    const next = tapped[this.readCount];
    if (!next) return false;
    this.readCount++;
    const [row, request] = [rowOfRequest.get(next.seq), this.chats.requestAt(next.seq)];
    if (row !== undefined && request)
      this.addTurn({ seq: next.seq, time: next.time, row }, request);
    return true;
  }

  /** The wording of a whole request, to look for a text that may be anywhere in it. */
  wordingOf({ row }: ModelTurn): string {
    if (this.worded?.row !== row)
      this.worded = { row, wording: wordingOf(this.requestAt(row)?.raw ?? '') };
    return this.worded.wording;
  }

  private requestAt(row: number): EventOf<'model-request'> | undefined {
    const event = this.trace.event(this.trace.history.rows.field(row, 'event'));
    return event.kind === 'model-request' ? event : undefined;
  }

  private addTurn(place: Pick<ModelTurn, 'seq' | 'time' | 'row'>, request: HostRequest): void {
    const { messages, system, tools, previousResponse } = request;
    const agent = headerIn(this.requestAt(place.row)?.headers, 'user-agent');
    // After its first product, a User-Agent names libraries and models, such as gemini-2.5-flash.
    const host = hostNamedIn(agent?.split('/')[0]) ?? hostNamedIn(/^You are \w+/.exec(system)?.[0]);
    const isOpening = !previousResponse && !messages.some(({ role }) => role === 'assistant');
    const turn: ModelTurn = { ...place, host, isOpening, offer: this.offerOf(tools), calls: [] };
    this.readResults(turn, request);
    this.turns.set(turn.row, turn);
    this.replying.add(turn);
  }

  private offerOf(tools: HostTool[]): Offer {
    const key = JSON.stringify(tools);
    const offer = this.offers.get(key) ?? {
      tools: tools.map(offeredTool),
      canSearch: tools.some(({ name }) => SEARCH_TOOL.test(name)),
    };
    this.offers.set(key, offer);
    return offer;
  }

  private readReply(turn: ModelTurn): void {
    const { seq } = turn;
    if (!this.trace.history.modelRows.openExchange(seq)) this.replying.delete(turn);
    const { reply } = this.chats.exchangeAt(seq);
    const { calls } = withUnwrappedCalls(reply, this.chats.recordOf(seq).callStyle);
    turn.calls = calls.map((call, index) => {
      const { id, name, namespace } = call;
      const known = turn.calls[index];
      if (known?.given) return known;
      return { turn, id, name, namespace, arguments: argumentsOf(call) ?? {}, until: undefined };
    });
  }

  private readResults({ seq, row, time }: ModelTurn, request: HostRequest): void {
    const { follows = -1 } = this.chats.recordOf(seq);
    const turn = this.turns.get(this.trace.history.modelRows.rowOfRequest.get(follows));
    if (!turn) return;
    const pieces = piecesOf(request.messages);
    const added = pieces.slice(pieces.findLastIndex(isOfModel) + 1);
    const hasImage = added.flatMap(partsOfPiece).some(isImage);
    for (const [index, place] of this.chats.recordOf(turn.seq).results) {
      const [call, piece] = [turn.calls[index], pieces[place.piece]];
      if (place.request !== seq || !call || piece?.role !== 'result') continue;
      call.given = { row, parts: piece.output.parts, hasImage };
      call.until = time;
    }
  }
}

function offeredTool({ name, namespace, description, schema, source }: HostTool): OfferedTool {
  const isDeferred = source === 'prompt' && schema === undefined;
  return { name, namespace, description: withPlainSpaces(description ?? ''), schema, isDeferred };
}
