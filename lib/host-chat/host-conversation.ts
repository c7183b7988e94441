import type { ToolOutput } from '@/lib/model/api';
import { continuationOf, type Continuation, type Tip } from './continuation';
import { compare, isAside, setupChanges } from './differences';
import type { SentRequest } from './fingerprint';
import { isOfModel } from './pieces';
import type { HostConversationSummary } from './state';
import type { TurnRecord } from './turn-record';

type Heading = Pick<HostConversationSummary, 'id' | 'time' | 'title' | 'kind'>;

/** `addedKeys` are those of the pieces that the request was the first to send. */
type Latest = Tip & { addedKeys: number[] };

/** The requests that continue one another, with what each of them added and changed. */
export class HostConversation {
  readonly turns: TurnRecord[] = [];
  private tip: Latest | undefined;
  /** The latest side request. An agent that works on a copy of the history makes several. */
  private sideTip: Latest | undefined;

  constructor(private readonly heading: Heading) {}

  get summary(): HostConversationSummary {
    const { heading, turns } = this;
    const latest = turns.findLast(({ standing }) => standing !== 'aside');
    return { ...heading, requestCount: turns.length, latestRequest: latest?.seq ?? heading.id };
  }

  continuationBy(request: SentRequest): Continuation | undefined {
    return this.tip && continuationOf(request, this.tip, this.turns);
  }

  /** Frees the state that is needed only to recognize a further request. */
  close(): void {
    this.tip = this.sideTip = undefined;
  }

  /** Fills in the turn's record, and the results of the calls before it. */
  add(turn: TurnRecord, request: SentRequest): void {
    const { tip, sideTip } = this;
    turn.ordinal = this.turns.push(turn);
    if (!tip || !isAside(request, tip.sent)) {
      this.tip = this.follow(tip, turn, request);
      if (request.tools.size > 0) this.heading.kind = 'with-tools';
      return;
    }
    turn.standing = 'aside';
    const goesOn =
      sideTip?.sent.system === request.system &&
      continuationOf(request, sideTip, [sideTip.turn])?.tie === 'answers';
    if (goesOn) {
      this.sideTip = this.follow(sideTip, turn, request);
      return;
    }
    // What a side request leaves out or is handed says nothing about the conversation itself.
    turn.added = compare(request, tip.sent.keys, tip.turn).added;
    this.sideTip = latestOf(turn, request, turn.added);
  }

  private follow(before: Latest | undefined, turn: TurnRecord, request: SentRequest): Latest {
    const { seq, pieces, keys, previousResponse: id } = request;
    const answered =
      id === undefined ? before?.turn : this.turns.findLast(({ reply }) => reply?.id === id);
    turn.follows = answered?.seq;
    const isSameStart = before !== undefined && id === before.sent.previousResponse;
    const earlierKeys = isSameStart ? before.sent.keys : [];
    const { added, gone, replyStart } = compare(request, earlierKeys, answered);
    const resultsStart = replyStart ?? pieces.findLastIndex(isOfModel);
    for (const place of added) {
      const piece = pieces[place];
      const mayAnswer = answered && piece?.role === 'result' && place > resultsStart;
      const call = mayAnswer ? callAnsweredBy(piece.output, answered) : -1;
      if (call >= 0) answered?.results.set(call, { request: seq, piece: place });
      else turn.added.push(place);
    }
    const latest = latestOf(turn, request, added);
    if (!before) return latest;

    const isDropped = replyStart === undefined && gone.size > 0 && gone.holdsJust(before.addedKeys);
    if (isDropped) before.turn.standing = 'dropped';
    const isRetry = isSameStart && keys.join() === earlierKeys.join();
    const leftOut = isDropped || gone.size === 0 ? undefined : gone.size;
    turn.changes = { ...turn.changes, ...setupChanges(before.sent, request), isRetry, leftOut };
    return isRetry ? { ...latest, addedKeys: before.addedKeys } : latest;
  }
}

function latestOf(turn: TurnRecord, request: SentRequest, added: number[]): Latest {
  const { seq, system, tools, keys, previousResponse } = request;
  const sent = { seq, system, tools, keys, previousResponse };
  return { turn, sent, addedKeys: added.flatMap((place) => keys[place] ?? []) };
}

/** Some APIs give a call no id, and the host makes one up. Then the name and the order decide. */
function callAnsweredBy({ id, name }: ToolOutput, { reply, results }: TurnRecord): number {
  const calls = reply?.calls ?? [];
  const byId = calls.findIndex((call, index) => id !== '' && call.id === id && !results.has(index));
  if (byId >= 0) return byId;
  return calls.findIndex((call, index) => !results.has(index) && ['', call.name].includes(name));
}
