import type { Diagnosis } from '@/lib/diagnosis';
import { stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { isDeclared, LIST_KINDS, listKindOf, mapLists, type ListKind } from '@/lib/protocol/lists';
import { RecentMap } from '@/lib/recent-map';
import type { EventOf } from '@/lib/trace/events';
import { CONSOLE_SUBJECT } from './calls';
import { Listing } from './listing';
import type { OpenRequest } from './open-requests';
import type { PairedMessage } from './run-observer';
import type { ListState } from './state';

const UNASKED: ListState = { status: 'unasked', pages: [], count: 0 };
const REMEMBERED_LISTINGS = 32;

/** A server's lists. They outlast a run, so that a crash leaves them on screen. */
export class ServerLists {
  /** How the latest listing of each kind ended. */
  latest = mapLists(() => UNASKED);
  /** The latest listing that had no fault. A list that is not declared counts as complete and empty. */
  readonly complete = new Map<ListKind, ListState>();
  /** The lists that the client asked for, whatever the answer was. */
  readonly asked = new Set<ListKind>();
  /** The tools' definitions by name. Only a complete listing removes any. */
  tools: ReadonlyMap<string | undefined, Json> = new Map();
  /** The listings that wait for a page, by kind and cursor. */
  private readonly unfinished = new RecentMap<string, Listing>(REMEMBERED_LISTINGS);

  constructor(private readonly onChange: () => void) {}

  clearUndeclared(capabilities: JsonObject | undefined): void {
    for (const kind of LIST_KINDS) {
      if (isDeclared(kind, capabilities)) continue;
      if (capabilities) this.complete.set(kind, UNASKED);
      if (kind === 'tools') this.tools = new Map();
      this.set(kind, UNASKED);
    }
  }

  message({ event, position, message, id, request }: PairedMessage): void {
    const kind = listKindOf(request?.method ?? stringAt(message.method) ?? '');
    if (kind && event.from === 'client' && !request) this.asked.add(kind);
    const listing = kind && request && event.from !== 'client' && this.listingOf(kind, request);
    if (!listing) return;
    this.unfinished.delete(keyOf(kind, listing.nextCursor));
    listing.addPage(message, { event: position, id });
    if (listing.nextCursor === undefined) this.finish(listing, request, listing.diagnosis);
    else this.unfinished.set(keyOf(kind, listing.nextCursor), listing);
  }

  unanswered(request: OpenRequest, event: EventOf<'lifecycle'>): void {
    const kind = listKindOf(request.method);
    const listing = kind && this.listingOf(kind, request);
    if (!listing) return;
    // The listing stays unfinished, because the request may be sent again with a new token.
    if (event.phase === 'abandoned' && event.diagnosis)
      this.finish(listing, request, event.diagnosis);
    else this.set(kind, { ...this.latest[kind], status: 'loaded' });
  }

  private listingOf(kind: ListKind, { params }: OpenRequest): Listing | undefined {
    const cursor = stringAt(params, 'cursor');
    return cursor === undefined ? new Listing(kind) : this.unfinished.get(keyOf(kind, cursor));
  }

  private finish(listing: Listing, request: OpenRequest, diagnosis: Diagnosis | undefined): void {
    // A request from the Console may be wrong on purpose.
    if (diagnosis && request.subject === CONSOLE_SUBJECT) return;
    const { kind, count, tools } = listing;
    const list: ListState = { status: 'loaded', pages: [...listing.pages], count, diagnosis };
    if (!diagnosis) this.complete.set(kind, list);
    if (kind === 'tools') this.tools = diagnosis ? new Map([...this.tools, ...tools]) : tools;
    this.set(kind, list);
  }

  private set(kind: ListKind, list: ListState): void {
    this.latest = { ...this.latest, [kind]: list };
    this.onChange();
  }
}

function keyOf(kind: ListKind, cursor: string | undefined): string {
  return cursor === undefined ? kind : `${kind} ${cursor}`;
}
