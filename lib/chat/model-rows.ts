import { msg } from '@/lib/i18n/text';
import type { Reply } from '@/lib/model/api';
import { modelLabel } from '@/lib/model/choice';
import { textOf } from '@/lib/model/writing';
import { label } from '@/lib/session/labels';
import { inOwnWords } from '@/lib/session/own-words';
import type { RowLinks } from '@/lib/session/row-links';
import type { RowFields, RowStatus, RowTable } from '@/lib/session/rows';
import type { ChatEventOf, Entry, EventOf, ModelEvent } from '@/lib/trace/events';
import { ModelExchange } from './exchange';

const STATUSES: Partial<Record<ModelExchange['status'], RowStatus>> = {
  done: 'ok',
  stopped: 'cancelled',
  failed: 'error',
};

/** A conversation as the index keeps it. `Transcript` reads its content. */
export interface ConversationIndex extends Pick<
  ChatEventOf<'begin'>,
  'purpose' | 'title' | 'time'
> {
  /** The `seq` of its `begin` event. */
  id: number;
  /** Where its events are in the trace, in order. */
  positions: number[];
}

/** A host's request, which a model tap recorded. */
export interface TappedTurn {
  seq: number;
  time: number;
  position: number;
  /** The positions of its response's events. The list grows until the exchange ends. */
  further: readonly number[];
}

/** Gives a call that a host's model wrapped, or wrote as text, as a call of the tool that is meant. */
type Unwrap = (reply: Reply) => Reply;

interface OpenExchange {
  exchange: ModelExchange;
  unwrap: Unwrap | undefined;
  row: number;
  positions: number[];
  conversation: ConversationIndex | undefined;
  size: number;
}

/** Gives a row to each request to a model and to each message of the user, and indexes conversations. */
export class ModelRows {
  readonly conversations = new Map<number, ConversationIndex>();
  /**
   * For each row, the positions of its other events: its conversation's start, the response, what
   * became of its calls, and the end that follows it.
   */
  readonly furtherEvents = new Map<number, number[]>();
  /** The row of each request to a model, by its `seq`. */
  readonly rowOfRequest = new Map<number, number>();
  /** Oldest first. `HostChats` sorts them into conversations. */
  readonly tapped: TappedTurn[] = [];
  /** For each conversation, the position of its start, and its latest row. */
  private readonly ends = new Map<number, { begin: number; row?: number }>();
  /** By the `seq` of their request. */
  private readonly open = new Map<number, OpenExchange>();

  constructor(
    private readonly rows: RowTable,
    private readonly links: RowLinks,
    private readonly unwrapperFor: (request: EventOf<'model-request'>) => Unwrap,
  ) {}

  /** Returns the event's row, if it has one. */
  add(entry: Entry<ModelEvent | EventOf<'chat'>>): number | undefined {
    const { event, position } = entry;
    if (event.kind === 'chat') return this.addChatEvent({ ...entry, event });
    if (event.kind === 'model-request') return this.addRequest({ ...entry, event });
    const open = this.open.get(event.request);
    if (!open) return undefined;
    const { exchange, row } = open;
    open.positions.push(position);
    open.conversation?.positions.push(position);
    open.size += entry.size;
    exchange.add(event);
    if (event.kind !== 'model-end') return row;
    this.open.delete(event.request);
    this.rows.update(row, { ...outcomeOf(open), answer: position, size: open.size });
    return row;
  }

  /** An exchange that has not ended. It goes on reading its events, so that nobody else has to. */
  openExchange(request: number): ModelExchange | undefined {
    return this.open.get(request)?.exchange;
  }

  /** For a trace whose writer is gone. */
  end(): void {
    for (const { row } of this.open.values()) this.rows.update(row, { status: 'unanswered' });
    this.open.clear();
  }

  private addRequest(entry: Entry<EventOf<'model-request'>>): number {
    const { event, position } = entry;
    const name = label(modelLabel({ baseUrl: event.url, name: event.model ?? '' }));
    const row = this.rows.add(entry, { kind: 'model', method: 'model', name, status: 'pending' });
    const conversation = this.conversations.get(event.conversation ?? -1);
    conversation?.positions.push(position);
    const positions = this.file(row, event.conversation);
    this.rowOfRequest.set(event.seq, row);
    if (event.tap)
      this.tapped.push({ seq: event.seq, time: event.time, position, further: positions });
    this.links.addCause(event.seq, row);
    const exchange = new ModelExchange(event);
    const unwrap = event.tap ? this.unwrapperFor(event) : undefined;
    this.open.set(event.seq, { exchange, unwrap, row, positions, conversation, size: 0 });
    return row;
  }

  private addChatEvent(entry: Entry<EventOf<'chat'>>): number | undefined {
    const { event, position } = entry;
    if (event.phase === 'begin') {
      const { seq: id, purpose, title, time } = event;
      this.conversations.set(id, { id, purpose, title, time, positions: [] });
      this.ends.set(id, { begin: position });
      return undefined;
    }
    this.conversations.get(event.conversation)?.positions.push(position);
    if (event.phase === 'message') {
      const name = label(textOf(event.parts));
      const row = this.rows.add(entry, { kind: 'chat', from: 'client', method: 'user', name });
      this.file(row, event.conversation);
      return row;
    }
    const row =
      event.phase === 'end'
        ? this.ends.get(event.conversation)?.row
        : this.rowOfRequest.get(event.request);
    if (row === undefined) return undefined;
    this.furtherEvents.get(row)?.push(position);
    const [mistake] = event.phase === 'call' ? event.mistakes : [];
    const isFirstMistake = mistake && this.rows.field(row, 'status') === 'ok';
    // Even with no new field, the update tells `log --follow --json` that the row has a new event.
    this.rows.update(
      row,
      isFirstMistake ? { status: 'problem', ...inOwnWords({ reason: mistake.message }) } : {},
    );
    return undefined;
  }

  /** Files a new row under its conversation, and returns the list of its further events. */
  private file(row: number, conversation = -1): number[] {
    const ends = this.ends.get(conversation);
    if (ends) ends.row = row;
    const positions = ends ? [ends.begin] : [];
    this.furtherEvents.set(row, positions);
    return positions;
  }
}

function outcomeOf({ exchange, unwrap }: OpenExchange): Partial<RowFields> {
  const { status, failure, reply, response, durationMs } = exchange;
  const called = (unwrap?.(reply) ?? reply).calls
    .map(({ name, wrapper }) => (wrapper ? `${name} (${wrapper})` : name))
    .join(', ');
  return {
    status: STATUSES[status],
    duration: durationMs,
    args: label(reply.text),
    code: response && response.status >= 300 ? `HTTP ${response.status}` : undefined,
    ...inOwnWords({
      ...(called && { args: msg`calls ${called}` }),
      ...(failure && { reason: failure.diagnosis.cause }),
    }),
  };
}
