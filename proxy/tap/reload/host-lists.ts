import { canonicalJson } from '@/lib/json/canonical';
import { arrayAt, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { MAX_LIST_PAGES } from '@/lib/limits';
import { LISTS, mergePages, type ListKind } from '@/lib/protocol/lists';

/** The lists as the host was last given them or told of them. */
export class HostLists {
  private readonly pages = new Map<ListKind, JsonObject[]>();

  /** The lists that the host has asked for. No other can be out of date in the host. */
  get kinds(): ListKind[] {
    return [...this.pages.keys()];
  }

  note(kind: ListKind, request: JsonObject, response: JsonObject): void {
    const isFirst = stringAt(request, 'params', 'cursor') === undefined;
    const pages = isFirst ? [] : (this.pages.get(kind) ?? []);
    const page = objectAt(response, 'result');
    if (page && pages.length < MAX_LIST_PAGES) pages.push(page);
    this.pages.set(kind, pages);
  }

  whole(kind: ListKind): JsonObject | undefined {
    const pages = this.pages.get(kind);
    return pages?.length ? mergePages(kind, pages) : undefined;
  }

  /** Reads as many pages as the host did, and returns whether they differ from the host's. */
  async refresh(
    kind: ListKind,
    readPage: (cursor: string | undefined) => Promise<JsonObject | undefined>,
  ): Promise<boolean> {
    const before = this.pages.get(kind) ?? [];
    const wanted = cursorAfter(before) === undefined ? MAX_LIST_PAGES : before.length;
    const pages: JsonObject[] = [];
    do {
      const page = await readPage(cursorAfter(pages));
      // A list that fails may have changed. The host sees the failure if it asks.
      if (!page) return true;
      pages.push(page);
    } while (pages.length < wanted && cursorAfter(pages) !== undefined);
    this.pages.set(kind, pages);
    return before.length === 0 || contentOf(kind, before) !== contentOf(kind, pages);
  }
}

function cursorAfter(pages: JsonObject[]): string | undefined {
  return stringAt(pages.at(-1), 'nextCursor');
}

/** Leaves out the cursors, which may differ between two processes with the same code. */
function contentOf(kind: ListKind, pages: JsonObject[]): string {
  const items = pages.flatMap((page) => arrayAt(page, LISTS[kind].key) ?? []);
  return canonicalJson([items, cursorAfter(pages) === undefined]);
}
