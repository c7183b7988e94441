import type { ToolOutput } from '@/lib/model/api';
import { continuationOf, type Continuation, type Tip } from './continuation';
import { KeyBag, type Fingerprint, type SentRequest } from './fingerprint';
import { isOfModel } from './pieces';
import type { Changes, HostConversationSummary } from './state';
import type { TurnRecord } from './turn-record';

type Heading = Pick<HostConversationSummary, 'id' | 'time' | 'title' | 'kind'>;

/** The requests that continue one another, with what each of them added and changed. */
export class HostConversation {
  readonly turns: TurnRecord[] = [];
  /** `addedKeys` are those of the pieces that its latest request was the first to send. */
  private tip: (Tip & { addedKeys: number[] }) | undefined;

  constructor(private readonly heading: Heading) {}

  get summary(): HostConversationSummary {
    const { heading, turns } = this;
    return {
      ...heading,
      requestCount: turns.length,
      latestRequest: turns.at(-1)?.seq ?? heading.id,
    };
  }

  continuationBy(request: SentRequest): Continuation | undefined {
    return this.tip && continuationOf(request, this.tip, this.turns);
  }

  /** Lets go of what only a further request would need. */
  close(): void {
    this.tip = undefined;
  }

  /** Fills in the turn's record, and the results of the calls before it. */
  add(turn: TurnRecord, request: SentRequest): void {
    const { pieces, ...sent } = request;
    const { tip } = this;
    const answered = this.turnAnsweredBy(request);
    const isSameStart = sent.previousResponse === tip?.sent.previousResponse;
    const history = new KeyBag(isSameStart ? (tip?.sent.keys ?? []) : []);
    const reply = new KeyBag(answered?.reply?.keys ?? []);
    const added: number[] = [];
    let replyStart = pieces.findLastIndex(isOfModel);
    for (const [place, key] of sent.keys.entries()) {
      if (history.take(key)) continue;
      if (reply.take(key)) replyStart = Math.min(replyStart, place);
      else added.push(place);
    }
    const addedKeys = added.flatMap((place) => sent.keys[place] ?? []);

    turn.ordinal = this.turns.push(turn);
    turn.added = added;
    if (
      tip &&
      sent.system !== tip.sent.system &&
      sent.tools.size === 0 &&
      tip.sent.tools.size > 0
    ) {
      turn.standing = 'aside';
      return;
    }
    turn.added = added.filter((place) => {
      const piece = pieces[place];
      if (piece?.role !== 'result' || place < replyStart || !answered) return true;
      const call = callAnsweredBy(piece.output, answered);
      if (call >= 0) answered.results.set(call, { request: sent.seq, piece: place });
      return call < 0;
    });
    if (sent.tools.size > 0) this.heading.kind = 'with-tools';
    this.tip = { sent, turn, addedKeys };
    if (!tip) return;

    const lacksReply = reply.size === (answered?.reply?.keys.length ?? 0);
    const isDropped =
      lacksReply &&
      history.size > 0 &&
      history.size === tip.addedKeys.length &&
      tip.addedKeys.every((key) => history.take(key));
    if (isDropped) tip.turn.standing = 'dropped';
    const isRetry = isSameStart && lacksReply && sent.keys.join() === tip.sent.keys.join();
    if (isRetry) this.tip.addedKeys = tip.addedKeys;
    const leftOut = history.size || undefined;
    turn.changes = { ...turn.changes, ...setupChanges(tip.sent, sent), isRetry, leftOut };
  }

  private turnAnsweredBy({ previousResponse: id }: SentRequest): TurnRecord | undefined {
    return id === undefined ? this.tip?.turn : this.turns.findLast(({ reply }) => reply?.id === id);
  }
}

/** Some APIs give a call no id, and the host makes one up. Then the name and the order decide. */
function callAnsweredBy({ id, name }: ToolOutput, { reply, results }: TurnRecord): number {
  const calls = reply?.calls ?? [];
  const byId = calls.findIndex((call, index) => id !== '' && call.id === id && !results.has(index));
  if (byId >= 0) return byId;
  return calls.findIndex((call, index) => !results.has(index) && ['', call.name].includes(name));
}

function setupChanges(before: Fingerprint, after: Fingerprint): Changes {
  const names = [...after.tools.keys()];
  const tools = {
    added: names.filter((name) => !before.tools.has(name)),
    removed: [...before.tools.keys()].filter((name) => !after.tools.has(name)),
    changed: names.filter((name) => {
      const [old, now] = [before.tools.get(name), after.tools.get(name)];
      return old !== undefined && now !== undefined && old !== now;
    }),
  };
  return {
    systemSince: before.system === after.system ? undefined : before.seq,
    tools: Object.values(tools).some((list) => list.length > 0) ? tools : undefined,
  };
}
