import type { History } from '@/lib/history/history';
import { at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { isVisibleTo } from '@/lib/protocol/apps';
import { LOG_METHOD } from '@/lib/protocol/logs';
import { responseIn } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { CallRecord } from '@/lib/session/calls';
import { isHandshakeMethod } from '@/lib/session/run-state';
import type { Handshake, ListState } from '@/lib/session/state';
import { frameText, type EventOf, type PhaseOf, type TraceEvent } from '@/lib/trace/events';
import { withPlainSpaces, type Tool } from './tools';

/** A tap that its host kills records no end. It is taken to have run this long after its last event. */
export const UNRECORDED_LIFE_MS = 60_000;

export interface IndexedTrace {
  readonly path: string;
  readonly history: History;
  event(position: number): TraceEvent;
}

/** The tools for the model, as the host was told of them at one time. */
export interface ToolListing {
  /** The `seq` of the frame that has the list's last page. */
  seq: number;
  time: number;
  tools: Tool[];
  instructions: string;
  /** The name under which the host introduced itself to the server. */
  client: string | undefined;
}

/** A `tools/call`, with any rounds of input or task that followed it. */
export interface SentCall {
  server: ServerRecord;
  record: CallRecord;
  time: number;
  name: string;
  arguments: JsonObject;
  /** The values in its `_meta`. One may be the id of the model's call. */
  ids: Json[];
}

/** What a server tap's trace says of the server's tools. It takes each event after `History` has. */
export class ServerRecord {
  readonly listings: ToolListing[] = [];
  readonly calls: SentCall[] = [];
  start: PhaseOf<'start'> | undefined;
  /** Whether the tap is still running. Whoever reads the trace sets it. */
  isLive = false;
  /** Counts the events that can change a timeline. */
  revision = 0;
  private readonly altered = new Set<number>();
  private readonly clients = new Map<number, string | undefined>();
  /** The runs whose host has asked for the tools, and has not got all pages. */
  private readonly listingRuns = new Set<number>();
  private lastTime = 0;
  private hasEnded = false;
  /** The run in which the host last began a handshake. */
  private handshakeRun: number | undefined;
  private seenList: ListState | undefined;
  private seenHandshake: Handshake | undefined;
  private listingKey = '';
  private instructions = '';

  constructor(readonly trace: IndexedTrace) {}

  get name(): string {
    const { handshake, start } = this.trace.history.model;
    return handshake?.serverName || (start?.target ?? '');
  }

  get client(): string | undefined {
    return this.trace.history.model.clientName;
  }

  wasRunningAt(time: number): boolean {
    const endTime = this.lastTime + (this.hasEnded ? 0 : UNRECORDED_LIFE_MS);
    return this.start !== undefined && this.start.time <= time && (this.isLive || time <= endTime);
  }

  add(event: TraceEvent, messages: readonly JsonObject[]): void {
    this.lastTime = event.time;
    // Unless the tap is known to be running, any event shows that it ran for longer.
    if (!this.isLive || !isLogOrProgress(event, messages)) this.revision++;
    if (event.kind === 'lifecycle' && event.phase === 'start') this.start ??= event;
    if (event.kind === 'lifecycle') this.hasEnded = event.phase === 'end';
    if (event.kind === 'intercept' && event.action === 'dropped') this.altered.add(event.request);
    if (event.kind !== 'frame') return;
    if (event.from === 'inspector' && event.parent !== undefined) this.altered.add(event.parent);
    if (event.withheld) this.altered.add(event.seq);
    if (event.from !== 'client') this.addAnswer(event);
    // A tap that reloads the server makes requests of its own, whose answers the host does not see.
    else if (!event.byTap) for (const message of messages) this.addRequest(event, message);
  }

  /** The `result` or `error` that the host got. Undefined while there is none, or if the tap changed it. */
  outcomeOf({ record }: SentCall): JsonObject | undefined {
    const { answer, id, method } = this.trace.history.rows.get(record.last);
    const event = record.phase === 'done' && answer !== undefined && this.trace.event(answer);
    if (!event || event.kind !== 'frame' || this.altered.has(event.seq)) return undefined;
    return outcomeIn(event.raw, { id, method });
  }

  /** Whether the tap replaced, answered or dropped a frame, so that the other side saw something else. */
  isAltered(seq: number): boolean {
    return this.altered.has(seq);
  }

  private addRequest({ seq, run, time }: EventOf<'frame'>, { method, params }: JsonObject): void {
    const { calls, clientName } = this.trace.history.model;
    if (!this.clients.has(run) || method === 'initialize') this.clients.set(run, clientName);
    if (isHandshakeMethod(stringAt(method) ?? '')) this.handshakeRun = run;
    if (method === 'tools/list') this.listingRuns.add(run);
    const name = stringAt(params, 'name');
    const record = calls.latest;
    if (method !== 'tools/call' || name === undefined || record?.id !== seq) return;
    const meta = Object.entries(objectAt(params, '_meta') ?? {});
    this.calls.push({
      server: this,
      record,
      time,
      name,
      arguments: objectAt(params, 'arguments') ?? {},
      ids: meta.flatMap(([key, value]) => (key === 'progressToken' ? [] : [value])),
    });
  }

  private addAnswer({ seq, run, time }: EventOf<'frame'>): void {
    const { handshake, lists } = this.trace.history.model;
    if (
      handshake &&
      handshake.response !== this.seenHandshake?.response &&
      run === this.handshakeRun
    ) {
      const { event, id } = handshake.response;
      const result = responseIn(frameText(this.trace.event(event)), id)?.result;
      this.instructions = readServerInfo(result).instructions ?? '';
    }
    this.seenHandshake = handshake;
    const list = lists.complete.get('tools');
    const isNew = list !== this.seenList && list?.status === 'loaded';
    this.seenList = list;
    if (!isNew || !this.listingRuns.delete(run)) return;
    const tools = [...lists.tools].flatMap(([name, definition]) =>
      name !== undefined && isVisibleTo('model', definition) ? toolOf(name, definition) : [],
    );
    const listing = { tools, instructions: this.instructions, client: this.clients.get(run) };
    // Some hosts list again before each question.
    const key = JSON.stringify(listing);
    if (key !== this.listingKey) this.listings.push({ ...listing, seq, time });
    this.listingKey = key;
  }
}

function isLogOrProgress({ kind }: TraceEvent, messages: readonly JsonObject[]): boolean {
  if (kind !== 'frame') return kind === 'stderr';
  return (
    messages.length > 0 &&
    messages.every(({ method }) => method === LOG_METHOD || method === 'notifications/progress')
  );
}

function toolOf(name: string, definition: Json): Tool {
  const description = withPlainSpaces(stringAt(definition, 'description') ?? '');
  return { name, description, schema: at(definition, 'inputSchema') };
}
