import type { Diagnosis } from '@/lib/diagnosis';
import { arrayAt, at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { subjectOf } from '@/lib/protocol/items';
import {
  itemAskedFor,
  LIST_KINDS,
  listKindOf,
  LISTS,
  mergePages,
  type ListKind,
  type Lists,
} from '@/lib/protocol/lists';
import { kindOf, messageOfRow, responseIn } from '@/lib/protocol/message';
import { readOffers, readServerInfo } from '@/lib/protocol/server-info';
import type { TransportKind } from '@/lib/protocol/transport';
import { frameText, type TraceEvent } from '@/lib/trace/events';
import type { Row, RowTable } from './rows';
import type { Handshake, ResponseRef } from './state';

const REMEMBERED_CALLS = 100;

type Start = Extract<TraceEvent, { phase: 'start' }>;

export interface Listing {
  pages: ResponseRef[];
  count: number;
  nextCursor?: string;
}

/** What a trace tells of its server and its client, whoever that was. It is fed each event in turn. */
export class RecordedServer {
  /** The latest. */
  start: Start | undefined;
  handshake: Handshake | undefined;
  clientName: string | undefined;
  /** Why the latest run failed. */
  diagnosis: Diagnosis | undefined;
  /** The last whole listing of each kind. One that the server does not declare is empty. */
  readonly listings = new Map<ListKind, Listing>();
  /** The lists that the client asked for, whatever came of it. */
  readonly asked = new Set<ListKind>();
  /** The rows of the client's calls, by what they were about. */
  readonly calls = new Map<string, number[]>();
  /** Goes up when any of these but `calls` changes. */
  revision = 0;
  private readonly begun = new Map<ListKind, Listing>();
  private transport: TransportKind = 'stdio';

  constructor(
    private readonly rows: RowTable,
    private readonly eventAt: (position: number) => TraceEvent,
  ) {}

  get lists(): Lists {
    const resultAt = ({ event, id }: ResponseRef): Json | undefined =>
      responseIn(frameText(this.eventAt(event)), id)?.result;
    return Object.fromEntries(
      Array.from(this.listings, ([kind, { pages }]) => [
        kind,
        mergePages(kind, pages.map(resultAt)),
      ]),
    );
  }

  /** `rows` has the row of each message. */
  note(event: TraceEvent, messages: readonly JsonObject[], rows: number[]): void {
    if (event.kind === 'lifecycle' && event.phase === 'start') {
      this.start = event;
      this.diagnosis = undefined;
      this.transport = event.url === undefined ? 'stdio' : 'http';
      this.revision++;
    }
    if (event.kind === 'lifecycle' && event.phase === 'end' && event.diagnosis) {
      this.diagnosis = event.diagnosis;
      this.revision++;
    }
    if (event.kind === 'http-body' && event.sse?.event === 'endpoint') this.transport = 'sse';
    messages.forEach((message, index) => {
      const row = rows[index] ?? 0;
      if (event.from === 'client' && kindOf(message) === 'request') this.noteRequest(message, row);
      if (
        event.from === 'server' &&
        kindOf(message) === 'response' &&
        this.rows.field(row, 'kind') === 'request'
      )
        this.noteAnswer(message, row);
    });
  }

  private noteRequest({ method, params }: JsonObject, row: number): void {
    const name =
      stringAt(params, 'clientInfo', 'name') ?? stringAt(params, '_meta', ENVELOPE.client, 'name');
    if (name !== undefined && name !== this.clientName) {
      this.clientName = name;
      this.revision++;
    }
    const kind = listKindOf(stringAt(method) ?? '');
    if (kind) this.asked.add(kind);
    const item = itemAskedFor(stringAt(method) ?? '', params);
    const subject = item && subjectOf({ kind: item.kind, key: item.address });
    if (subject)
      this.calls.set(subject, [...(this.calls.get(subject) ?? []), row].slice(-REMEMBERED_CALLS));
  }

  private noteAnswer({ result, error }: JsonObject, index: number): void {
    const method = this.rows.field(index, 'method');
    const kind = listKindOf(method);
    const isGreeting =
      (method === 'initialize' || method === 'server/discover') && objectAt(result, 'capabilities');
    if (!kind && !isGreeting && this.handshake) return;
    const row = this.rows.get(index);
    const params = messageOfRow(frameText(this.eventAt(row.event)), row.id)?.params;
    // A modern client need not ask who the server is, and each result says so.
    if (isGreeting || (!this.handshake && result)) this.noteHandshake(row, params, result);
    if (kind === 'templates' && at(error, 'code') === METHOD_NOT_FOUND)
      this.listings.set(kind, { pages: [], count: 0 });
    else if (kind) this.notePage(kind, row, stringAt(params, 'cursor'), result);
    this.revision++;
  }

  private noteHandshake(
    { answer = 0, id }: Row,
    params: Json | undefined,
    result: Json | undefined,
  ): void {
    const protocolVersion =
      stringAt(result, 'protocolVersion') ?? stringAt(params, '_meta', ENVELOPE.version);
    if (protocolVersion === undefined) return;
    const { identity, capabilities } = readServerInfo(result);
    this.handshake = {
      response: { event: answer, id },
      transport: this.transport,
      protocolVersion,
      serverName: stringAt(identity, 'name'),
      serverVersion: stringAt(identity, 'version'),
      offers: readOffers(capabilities),
    };
    const undeclared = LIST_KINDS.filter(
      (kind) => at(result, 'capabilities') && !at(capabilities, LISTS[kind].capability),
    );
    for (const kind of undeclared) this.listings.set(kind, { pages: [], count: 0 });
  }

  private notePage(
    kind: ListKind,
    { answer = 0, id }: Row,
    cursor: string | undefined,
    result: Json | undefined,
  ): void {
    const items = arrayAt(result, LISTS[kind].key);
    const listing = cursor === undefined ? { pages: [], count: 0 } : this.begun.get(kind);
    if (!items || !listing || listing.nextCursor !== cursor) return;
    listing.pages.push({ event: answer, id });
    listing.count += items.length;
    listing.nextCursor = stringAt(result, 'nextCursor');
    (listing.nextCursor === undefined ? this.listings : this.begun).set(kind, listing);
  }
}
