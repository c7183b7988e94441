import type { Json, JsonObject } from '@/lib/json/value';
import {
  CORE_LIST_KINDS,
  isDeclared,
  LIST_KINDS,
  LISTS,
  mapLists,
  type ListKind,
} from '@/lib/protocol/lists';
import { Listing } from '@/lib/session/listing';
import type { SessionModel } from '@/lib/session/session-model';
import type { ListState } from '@/lib/session/state';
import type { Outcome } from '@/proxy/client/requests';
import type { Session } from '@/proxy/client/session';
import { Refresher } from './refresher';

/** Asks a server for its lists, and again when they change. What they hold is read from the trace. */
export class Catalog {
  private session: Session | undefined;
  private refreshers: Record<ListKind, Refresher> | undefined;
  /** Each list that is being loaded, as it was before. */
  private readonly loading = new Map<Listing, ListState>();
  /** A trace that is continued may hold the tools of an earlier recording, which must not be used. */
  private hasListedTools = false;

  constructor(
    private readonly model: SessionModel,
    private readonly onChange: () => void,
    /** If true, nothing is listed unless `load` is called. */
    private readonly isOnDemand: boolean,
  ) {
    // A check or the Console may list too. A load of ours reports its own end.
    model.onChange = () => {
      if (this.session && this.loading.size === 0) onChange();
    };
  }

  get lists(): Record<ListKind, ListState> {
    const lists = { ...this.model.lists.latest };
    for (const [{ kind }, before] of this.loading) lists[kind] = { ...before, status: 'loading' };
    return lists;
  }

  attach(session: Session): void {
    this.session = session;
    if (this.isOnDemand) return;
    this.refreshers = mapLists((kind) => new Refresher(() => this.load(kind, session)));
    for (const kind of LIST_KINDS) if (isDeclared(kind, session.capabilities)) this.refresh(kind);
  }

  detach(): void {
    this.session = undefined;
  }

  /** The definitions in the latest listing, by name. Undefined until this connection has listed them. */
  get tools(): ReadonlyMap<string | undefined, Json> | undefined {
    return this.hasListedTools ? this.model.lists.tools : undefined;
  }

  tool(name: string | undefined): Json | undefined {
    return this.tools?.get(name);
  }

  refresh(kind: ListKind): void {
    this.refreshers?.[kind].request();
  }

  retryFailed(): void {
    for (const kind of LIST_KINDS) if (this.model.lists.latest[kind].diagnosis) this.refresh(kind);
  }

  onNotification({ method }: JsonObject): void {
    for (const kind of CORE_LIST_KINDS) {
      if (method === `notifications/${LISTS[kind].capability}/list_changed`) this.refresh(kind);
    }
    // Skills have no notification of their own, and their files are resources.
    const hasSkills = isDeclared('skills', this.session?.capabilities);
    if (hasSkills && method === 'notifications/resources/list_changed') this.refresh('skills');
  }

  /** Follows a list to its last page. `last` is the outcome of the last request. */
  async load(kind: ListKind, session: Session): Promise<{ listing: Listing; last: Outcome }> {
    const listing = new Listing(kind);
    if (this.session !== session) return { listing, last: {} };
    this.loading.set(listing, this.model.lists.latest[kind]);
    this.onChange();
    let last: Outcome;
    do {
      const cursor = listing.nextCursor;
      last = await session.request(LISTS[kind].method, cursor === undefined ? cursor : { cursor });
      if (last.answer) listing.addPage(last.answer.response, last.answer.ref);
    } while (last.answer && listing.nextCursor !== undefined && this.session === session);
    this.hasListedTools ||= kind === 'tools' && last.answer !== undefined;
    this.loading.delete(listing);
    this.onChange();
    // A listing that was broken off because the connection closed has no answer.
    return { listing, last: last.answer && listing.nextCursor !== undefined ? {} : last };
  }
}
