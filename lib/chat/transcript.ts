import { english } from '@/lib/i18n/text';
import type { ModelMessage, ToolOutput } from '@/lib/model/api';
import { isAboutModel, type ChatEventOf, type EventOf, type TraceEvent } from '@/lib/trace/events';
import { ModelExchange } from './exchange';
import type { ChatItem, EndReason, Turn, UserMessage } from './state';
import { turnFrom } from './turn';

const NOT_RUN = english`This call was not run, because the conversation was interrupted.`;

interface TurnRecord {
  kind: 'turn';
  seq: number;
  exchange: ModelExchange;
  /** By the call's place in the reply. */
  checked: Map<number, ChatEventOf<'call'>>;
  results: Map<number, ChatEventOf<'result'>>;
  retryDelayMs?: number;
}

/** `revision` is the number of events that had been read when the item last changed. */
type ItemRecord = (UserMessage | TurnRecord) & { revision: number };

/** One conversation, read from its events. Its views and its next request are both made from this. */
export class Transcript {
  /** The number of events read. */
  revision = 0;
  /** Why the model last stopped working. Undefined while it works, or if the recording broke off. */
  ending: EndReason | undefined;
  private records: ItemRecord[] = [];

  /** `positions` is the index's own list, which grows with the conversation. */
  constructor(
    private readonly positions: readonly number[],
    private readonly eventAt: (position: number) => TraceEvent,
  ) {}

  /** Reads the events that are new. */
  update(): this {
    for (const position of this.positions.slice(this.revision)) {
      this.revision++;
      this.add(this.eventAt(position));
    }
    return this;
  }

  /** Saves reading an ended exchange a second time, if its events are just the ones that are new. */
  adopt(exchange: ModelExchange): void {
    const isBegun = (this.records.at(-1)?.seq ?? -1) >= exchange.request.seq;
    if (isBegun || this.revision + exchange.eventCount !== this.positions.length) return;
    this.revision = this.positions.length;
    this.addTurn(exchange);
  }

  get length(): number {
    return this.records.length;
  }

  get items(): ChatItem[] {
    return this.records.map(itemOf);
  }

  hasMessage(seq: number): boolean {
    return this.records.some((record) => record.kind === 'message' && record.seq === seq);
  }

  /** The items that have changed after a revision, each with its place. */
  changedSince(revision: number): [place: number, item: ChatItem][] {
    return this.records.flatMap((record, place): [number, ChatItem][] =>
      record.revision > revision ? [[place, itemOf(record)]] : [],
    );
  }

  /** What the model is given next. Only the address that wrote a reply gets its signed parts back. */
  messagesFor(url: string): ModelMessage[] {
    return this.records.flatMap((record) =>
      record.kind === 'message' ? { role: 'user', parts: record.parts } : messagesOf(record, url),
    );
  }

  private add(event: TraceEvent): void {
    if (!isAboutModel(event)) return;
    if (event.kind === 'model-request') this.addTurn(new ModelExchange(event));
    else if (event.kind === 'chat') this.addChatEvent(event);
    else this.changeTurn(event.request)?.exchange.add(event);
  }

  private addTurn(exchange: ModelExchange): void {
    const { seq } = exchange.request;
    this.push({ kind: 'turn', seq, exchange, checked: new Map(), results: new Map() });
  }

  private addChatEvent(event: EventOf<'chat'>): void {
    if (event.phase === 'begin') return;
    if (event.phase === 'end') this.ending = event.reason;
    else if (event.phase === 'message') {
      const replaced = this.records.findIndex(({ seq }) => seq === event.replaces);
      const dropped = replaced < 0 ? [] : this.records.splice(replaced).slice(1);
      const calledBefore = namesCalledIn(dropped);
      this.push({ kind: 'message', seq: event.seq, parts: event.parts, calledBefore });
    } else {
      const turn = this.changeTurn(event.request);
      if (event.phase === 'call') turn?.checked.set(event.index, event);
      else if (event.phase === 'result') turn?.results.set(event.index, event);
      else if (turn) turn.retryDelayMs = event.delayMs;
    }
  }

  private push(record: UserMessage | TurnRecord): void {
    this.ending = undefined;
    this.records.push({ ...record, revision: this.revision });
  }

  private changeTurn(seq: number): TurnRecord | undefined {
    const record = this.records.findLast((candidate) => candidate.seq === seq);
    if (record?.kind !== 'turn') return undefined;
    record.revision = this.revision;
    return record;
  }
}

function itemOf(record: ItemRecord): ChatItem {
  if (record.kind === 'turn') return turnOf(record);
  const { kind, seq, parts, calledBefore } = record;
  return { kind, seq, parts, calledBefore };
}

/** Reads up to the next message of the user. Undefined if the model gave no whole reply. */
function namesCalledIn(records: ItemRecord[]): string[] | undefined {
  const next = records.findIndex(({ kind }) => kind === 'message');
  const replies = (next < 0 ? records : records.slice(0, next)).flatMap((record) =>
    record.kind === 'turn' && record.exchange.status === 'done' ? record.exchange.reply : [],
  );
  if (replies.length === 0) return undefined;
  return replies.flatMap(({ calls }) => calls.map(({ name }) => name));
}

function turnOf({ exchange, checked, results, retryDelayMs }: TurnRecord): Turn {
  const { reply } = exchange;
  const calls = reply.calls.map(({ id, name, arguments: written, isCutOff }, index) => {
    const { tool, mistakes = [] } = checked.get(index) ?? {};
    const event = results.get(index);
    const result = event && {
      decision: event.decision,
      edited: event.edited,
      frame: event.frame,
      durationMs: event.durationMs,
      parts: event.parts,
      isError: event.isError,
    };
    return { id, name, arguments: written, isCutOff, tool, mistakes, result };
  });
  return { ...turnFrom(exchange, reply, calls), retryDelayMs };
}

function messagesOf({ exchange, results }: TurnRecord, url: string): ModelMessage[] {
  const { status, request, reply } = exchange;
  const { text, reasoning } = reply;
  // The user has read the text of a stopped reply, so the model should know it too.
  if (status !== 'done')
    return status === 'stopped' && text
      ? [{ role: 'assistant', reply: { text, reasoning, calls: [] } }]
      : [];
  const isOwn = request.url === url;
  // Another provider's ids may be too long for this one, or repeat from turn to turn.
  const calls = reply.calls.map((call, index) =>
    isOwn ? call : { ...call, id: `call_${request.seq}_${index}`, native: undefined },
  );
  const message: ModelMessage = {
    role: 'assistant',
    reply: isOwn ? reply : { text, reasoning, calls },
  };
  // Every API refuses a request in which a call has no result.
  const outputs = calls.map(({ id, name }, index): ToolOutput => {
    const { parts = [{ type: 'text' as const, text: NOT_RUN }], isError = true } =
      results.get(index) ?? {};
    // A host's profile has already marked an error as that host does, or left it unmarked.
    return { id, name, parts, isError: isError && request.imitates === undefined };
  });
  return outputs.length > 0 ? [message, { role: 'tool', outputs }] : [message];
}
