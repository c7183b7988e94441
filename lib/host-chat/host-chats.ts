import type { ModelExchange } from '@/lib/chat/exchange';
import { exchangeIn } from '@/lib/chat/exchange-in';
import type { ModelRows, TappedTurn } from '@/lib/chat/model-rows';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { textOf } from '@/lib/model/writing';
import { RecentMap } from '@/lib/recent-map';
import { label } from '@/lib/session/labels';
import type { TraceEvent } from '@/lib/trace/events';
import { additionsOf } from './additions';
import { isCloser, type Continuation } from './continuation';
import { sentRequest, type SentRequest } from './fingerprint';
import { HostConversation } from './host-conversation';
import { readRequest } from './read-request';
import type { HostRequest } from './request';
import type { TurnOutline } from './state';
import { replyRecordOf, type TurnRecord } from './turn-record';

/** A request is compared with this many conversations, those that were last continued. */
const MAX_OPEN_CONVERSATIONS = 64;
/** A turn is shown from its own request, and from the next, which has its results. */
const KEPT_REQUESTS = 3;

/** Sorts the requests of a model tap's trace into conversations. It keeps places, and no bodies. */
export class HostChats {
  /** By the `seq` of their first request, oldest first. */
  readonly conversations = new Map<number, HostConversation>();
  private readonly turns = new Map<number, { record: TurnRecord; tapped: TappedTurn }>();
  /** The latest first. */
  private open: HostConversation[] = [];
  private unreadable: HostConversation | undefined;
  /** The turns whose reply has not been read to its end. */
  private readonly unsettled = new Set<TurnRecord>();
  private readonly requests = new RecentMap<number, HostRequest | undefined>(KEPT_REQUESTS);

  constructor(
    private readonly modelRows: ModelRows,
    private readonly eventAt: (position: number) => TraceEvent,
  ) {}

  /** Reads new requests while `mayGoOn` allows it. Returns whether it has read them all. */
  update(mayGoOn = (): boolean => true): boolean {
    for (const tapped of this.modelRows.tapped.slice(this.turns.size)) {
      if (!mayGoOn()) return false;
      this.add(tapped);
    }
    return true;
  }

  recordOf(seq: number): TurnRecord {
    return this.turnAt(seq).record;
  }

  outlineOf({ seq, standing, results }: TurnRecord): TurnOutline {
    return { seq, standing, revision: this.turnAt(seq).tapped.further.length + results.size };
  }

  /** Undefined for a request that cannot be read. */
  requestAt(seq: number): HostRequest | undefined {
    if (!this.requests.has(seq)) {
      const event = this.eventAt(this.turnAt(seq).tapped.position);
      this.requests.set(seq, event.kind === 'model-request' ? readRequest(event) : undefined);
    }
    return this.requests.get(seq);
  }

  exchangeAt(seq: number): ModelExchange {
    const { position, further } = this.turnAt(seq).tapped;
    const exchange =
      this.modelRows.openExchange(seq) ?? exchangeIn([position, ...further].map(this.eventAt));
    if (!exchange) throw new InputError(msg`This trace has no such request to a model.`);
    return exchange;
  }

  private turnAt(seq: number): { record: TurnRecord; tapped: TappedTurn } {
    const turn = this.turns.get(seq);
    if (!turn) throw new InputError(msg`This trace has no such request to a model.`);
    return turn;
  }

  private add(tapped: TappedTurn): void {
    const { seq: id, time } = tapped;
    const record: TurnRecord = {
      seq: id,
      ordinal: 1,
      callStyle: 'native',
      standing: 'kept',
      changes: {},
      added: [],
      results: new Map(),
    };
    this.turns.set(id, { record, tapped });
    const request = this.requestAt(id);
    if (!request) {
      this.unreadable ??= this.begin({ id, time, title: '', kind: 'unreadable' });
      this.unreadable.turns.push(record);
      return;
    }
    this.readReplies();
    const sent = sentRequest(id, request);
    const closest = this.closestTo(sent);
    const conversation =
      closest?.conversation ??
      this.begin({ id, time, title: titleOf(sent), kind: 'without-tools' });
    record.callStyle = request.callStyle;
    record.changes = {
      isGuessed: closest?.tie === 'quotes',
      lacksHistory: !closest && sent.previousResponse !== undefined,
    };
    conversation.add(record, sent);
    this.unsettled.add(record);
    this.open = [conversation, ...this.open.filter((other) => other !== conversation)];
    if (this.open.length > MAX_OPEN_CONVERSATIONS) this.open.pop()?.close();
  }

  private begin(heading: ConstructorParameters<typeof HostConversation>[0]): HostConversation {
    const conversation = new HostConversation(heading);
    this.conversations.set(heading.id, conversation);
    return conversation;
  }

  private readReplies(): void {
    for (const record of this.unsettled) {
      record.reply = replyRecordOf(this.exchangeAt(record.seq), record.callStyle);
      if (!this.modelRows.openExchange(record.seq)) this.unsettled.delete(record);
    }
  }

  private closestTo(
    sent: SentRequest,
  ): (Continuation & { conversation: HostConversation }) | undefined {
    let closest: ReturnType<HostChats['closestTo']>;
    for (const conversation of this.open) {
      const found = conversation.continuationBy(sent);
      if (found && (!closest || isCloser(found, closest))) closest = { ...found, conversation };
    }
    return closest;
  }
}

function titleOf({ pieces }: SentRequest): string {
  const additions = additionsOf(pieces, [...pieces.keys()]);
  const texts = additions.flatMap(({ role, parts }) => (role === 'user' ? textOf(parts) : []));
  // A slice would keep the whole text in memory.
  return structuredClone(label(texts.find(Boolean) ?? ''));
}
