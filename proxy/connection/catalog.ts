import type { ListState } from '@/lib/bridge/state';
import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { LIST_KINDS, LISTS, mapLists, type ListKind } from '@/lib/protocol/lists';
import { listPages } from './list-pages';
import type { Session } from './session';

const UNASKED: ListState = { status: 'unasked', pages: [], count: 0 };

/** A server's four lists, kept current. They outlast a run, so a crash leaves them on screen. */
export class Catalog {
  lists = mapLists(() => UNASKED);
  private session: Session | undefined;
  private readonly tools = new Map<string | undefined, Json>();
  /** The lists being fetched, and whether each has been outdated meanwhile. */
  private loading = new Map<ListKind, { outdated: boolean }>();

  constructor(private readonly onChange: () => void) {}

  attach(session: Session, capabilities: JsonObject): void {
    this.session = session;
    this.loading = new Map();
    for (const kind of LIST_KINDS) {
      if (at(capabilities, LISTS[kind].capability)) void this.refresh(kind);
      else this.set(kind, UNASKED);
    }
  }

  detach(): void {
    this.session = undefined;
    for (const kind of this.loading.keys())
      this.set(kind, { ...this.lists[kind], status: 'loaded' });
  }

  /** The definition that was last listed under a name. */
  tool(name: string | undefined): Json | undefined {
    return this.tools.get(name);
  }

  async retryFailed(): Promise<void> {
    await Promise.all(
      LIST_KINDS.filter((kind) => this.lists[kind].diagnosis).map((kind) => this.refresh(kind)),
    );
  }

  notice({ method }: JsonObject): void {
    for (const kind of LIST_KINDS) {
      if (method === `notifications/${LISTS[kind].capability}/list_changed`)
        void this.refresh(kind);
    }
  }

  async refresh(kind: ListKind): Promise<void> {
    const { session, loading } = this;
    const underWay = loading.get(kind);
    if (underWay) underWay.outdated = true;
    if (underWay || !session) return;

    const listing = { outdated: false };
    loading.set(kind, listing);
    this.set(kind, { ...this.lists[kind], status: 'loading' });
    const list = await listPages(session, kind, (items) => {
      if (kind === 'tools') for (const tool of items) this.tools.set(stringAt(tool, 'name'), tool);
    });
    loading.delete(kind);
    if (this.session !== session) return;
    this.set(kind, list);
    if (listing.outdated) void this.refresh(kind);
  }

  private set(kind: ListKind, list: ListState): void {
    this.lists = { ...this.lists, [kind]: list };
    this.onChange();
  }
}
