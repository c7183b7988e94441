import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { LIST_KINDS, LISTS, mapLists, type ListKind } from '@/lib/protocol/lists';
import type { ListState, ResponseRef } from '@/lib/session/state';
import type { Session } from '@/proxy/client/session';
import { listPages } from './list-pages';
import { Refresher } from './refresher';

const UNASKED: ListState = { status: 'unasked', pages: [], count: 0 };

/** A server's four lists, kept current. They outlast a run, so a crash leaves them on screen. */
export class Catalog {
  lists = mapLists(() => UNASKED);
  earlierTools: ResponseRef[] = [];
  private session: Session | undefined;
  private refreshers: Record<ListKind, Refresher> | undefined;
  private readonly tools = new Map<string | undefined, Json>();

  constructor(
    private readonly onChange: () => void,
    /** Then nothing is listed but by `load`. */
    private readonly isOnDemand: boolean,
  ) {}

  attach(session: Session, capabilities: JsonObject): void {
    this.session = session;
    this.earlierTools = this.lists.tools.pages;
    if (!this.isOnDemand)
      this.refreshers = mapLists((kind) => new Refresher(() => this.load(kind, session)));
    for (const kind of LIST_KINDS) {
      if (!this.isOnDemand && at(capabilities, LISTS[kind].capability)) this.refresh(kind);
      else this.set(kind, UNASKED);
    }
  }

  detach(): void {
    this.session = undefined;
    for (const kind of LIST_KINDS) {
      if (this.lists[kind].status === 'loading')
        this.set(kind, { ...this.lists[kind], status: 'loaded' });
    }
  }

  /** The definition that was last listed under a name. */
  tool(name: string | undefined): Json | undefined {
    return this.tools.get(name);
  }

  refresh(kind: ListKind): void {
    this.refreshers?.[kind].request();
  }

  retryFailed(): void {
    for (const kind of LIST_KINDS) if (this.lists[kind].diagnosis) this.refresh(kind);
  }

  notice({ method }: JsonObject): void {
    for (const kind of LIST_KINDS) {
      if (method === `notifications/${LISTS[kind].capability}/list_changed`) this.refresh(kind);
    }
  }

  async load(kind: ListKind, session: Session): Promise<ListState> {
    if (this.session !== session) return UNASKED;
    this.set(kind, { ...this.lists[kind], status: 'loading' });
    const list = await listPages(session, kind, (items) => {
      if (kind === 'tools') for (const tool of items) this.tools.set(stringAt(tool, 'name'), tool);
    });
    if (this.session === session) this.set(kind, list);
    return list;
  }

  private set(kind: ListKind, list: ListState): void {
    this.lists = { ...this.lists, [kind]: list };
    this.onChange();
  }
}
