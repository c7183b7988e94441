import type { LogLevel } from '@/lib/protocol/logs';
import type { Sender } from '@/lib/protocol/message';
import type { Severity } from '@/lib/severity';
import {
  ChoiceColumn,
  NumberColumn,
  OptionalColumn,
  TextColumn,
  type Column,
} from '@/lib/trace/columns';
import type { Entry, Interception, TraceEvent } from '@/lib/trace/events';

export const ROW_KINDS = [
  'request',
  'notification',
  'response',
  'invalid',
  'stdout',
  'stderr',
  'http',
  'lifecycle',
  'model',
  'chat',
  'view',
] as const;

export const ROW_STATUSES = [
  'none',
  'pending',
  'ok',
  'error',
  'tool error',
  'needs input',
  'cancelled',
  'timeout',
  'failed',
  'redirected',
  'unanswered',
  'problem',
  'not offered',
] as const;

/** All rows, the server's output, or its logs from a level up. */
export type HistoryView = 'all' | 'output' | LogLevel;

export type RowKind = (typeof ROW_KINDS)[number];
export type RowStatus = (typeof ROW_STATUSES)[number];

export const FAILED_STATUSES: RowStatus[] = [
  'error',
  'tool error',
  'timeout',
  'failed',
  'unanswered',
];

/** Whether a row is a line that the server wrote outside the protocol. */
export function isOutput(kind: RowKind): boolean {
  return kind === 'stderr' || kind === 'stdout';
}

export type OwnWords = Partial<Record<'method' | 'name' | 'args' | 'reason', string>>;

/**
 * One line of History: a request with its answer, or a lone event. It holds no bodies, only the
 * positions of their events in the trace.
 */
export interface RowFields {
  kind: RowKind;
  from: Sender;
  status: RowStatus;
  time: number;
  id: string;
  method: string;
  name: string;
  /** The start of a request's arguments. */
  args: string;
  /** For a refusal, its JSON-RPC error code, such as `-32602`, or else its status, such as `HTTP 404`. */
  code: string;
  /** The start of the error's message. */
  reason: string;
  /** Those of the texts above that we wrote. They are whole here, since a cut text cannot be translated. */
  ownWords: OwnWords | undefined;
  /** Bytes of the answer, or of the event itself while there is none. */
  size: number;
  event: number;
  /** What settled a request: its response, or the lifecycle event that says why none came. */
  answer: number | undefined;
  duration: number | undefined;
  httpRequest: number | undefined;
  httpResponse: number | undefined;
  /** A body that is no frame, or the network error. */
  httpBody: number | undefined;
}

/** One thing that a breakpoint or a standing rule did to a row's request or response. */
export interface RowInterception extends Omit<Interception, 'request'> {
  event: number;
  /** The position of the frame that was delivered in place of the original. */
  delivered?: number;
}

export interface Row extends RowFields {
  index: number;
  /** Oldest first. */
  interceptions?: RowInterception[];
  /** The severity of the row's worst problem. */
  severity?: Severity;
  /** Set on the first row of a burst of notifications or output, which stands for the whole burst. */
  burst?: { count: number; isOpen: boolean };
}

/** Few rows have any. A later change adds to those that a row has. */
class OwnWordsColumn implements Column<OwnWords | undefined> {
  private readonly byRow = new Map<number, OwnWords>();

  get(index: number): OwnWords | undefined {
    return this.byRow.get(index);
  }

  set(index: number, words: OwnWords | undefined): void {
    this.byRow.set(index, { ...this.get(index), ...words });
  }
}

export class RowTable {
  length = 0;
  /** The index of a row for each time that it changed, so that a view can catch up. */
  readonly changed = new NumberColumn(Uint32Array);

  /** By row. Few rows have any, so this is no column. */
  readonly interceptions = new Map<number, RowInterception[]>();

  private readonly columns: { [Key in keyof RowFields]: Column<RowFields[Key]> } = {
    kind: new ChoiceColumn(ROW_KINDS),
    from: new ChoiceColumn<Sender>(['client', 'server', 'inspector']),
    status: new ChoiceColumn(ROW_STATUSES),
    time: new NumberColumn(Float64Array),
    id: new TextColumn(),
    method: new TextColumn(),
    name: new TextColumn(),
    args: new TextColumn(),
    code: new TextColumn(),
    reason: new TextColumn(),
    ownWords: new OwnWordsColumn(),
    size: new NumberColumn(Uint32Array),
    event: new NumberColumn(Uint32Array),
    answer: new OptionalColumn(Uint32Array),
    duration: new OptionalColumn(Float32Array),
    httpRequest: new OptionalColumn(Uint32Array),
    httpResponse: new OptionalColumn(Uint32Array),
    httpBody: new OptionalColumn(Uint32Array),
  };

  add({ event, position, size }: Entry, fields: Partial<RowFields>): number {
    const { columns, length } = this;
    columns.from.set(length, event.from);
    columns.time.set(length, event.time);
    columns.event.set(length, position);
    columns.size.set(length, size);
    this.writeAll(length, fields);
    return this.length++;
  }

  update(index: number, fields: Partial<RowFields>): void {
    this.writeAll(index, fields);
    this.changed.push(index);
  }

  field<Key extends keyof RowFields>(index: number, key: Key): RowFields[Key] {
    return this.columns[key].get(index);
  }

  get(index: number): Row {
    const fields = Object.entries(this.columns).map(([key, column]) => [key, column.get(index)]);
    const interceptions = this.interceptions.get(index);
    return {
      index,
      ...(Object.fromEntries(fields) as RowFields),
      ...(interceptions && { interceptions }),
    };
  }

  elapsed(index: number, until: TraceEvent): number {
    return Math.max(0, until.time - this.field(index, 'time'));
  }

  private writeAll(index: number, fields: Partial<RowFields>): void {
    let key: keyof RowFields;
    for (key in fields) this.write(index, key, fields[key]);
  }

  private write<Key extends keyof RowFields>(
    index: number,
    key: Key,
    value: RowFields[Key] | undefined,
  ): void {
    if (value !== undefined) this.columns[key].set(index, value);
  }
}

/** The positions of a row's events, in the order in which they were recorded. */
export function eventsOf({
  event,
  answer,
  httpRequest,
  httpResponse,
  httpBody,
  interceptions = [],
}: RowFields & Pick<Row, 'interceptions'>): number[] {
  const further = interceptions.flatMap(({ event, delivered }) => [event, delivered]);
  const positions = [event, answer, httpRequest, httpResponse, httpBody, ...further].flatMap(
    (position) => position ?? [],
  );
  return [...new Set(positions)].sort((a, b) => a - b);
}
