import { arrayAt, stringAt, type JsonObject } from '@/lib/json/value';
import type { SeenItem, RuleInputs } from '@/lib/problems/rule';
import { itemAskedFor, LISTS, type ListKind } from '@/lib/protocol/lists';
import type { PairedMessage } from '@/lib/session/run-observer';

const MAX_ITEMS = 10_000;

interface Listing<Kept> {
  byName: Map<string, Kept>;
  /** Every page was seen, and the server has announced no change since. */
  isCurrent: boolean;
}

/** A client's request for a tool or a prompt, with what the server had listed by then. */
export interface Use<Kept> {
  noun: string;
  name: string;
  listed: ReadonlyMap<string, Kept>;
}

/** The tools and prompts that a server has listed in one run. `keep` picks what to store of each. */
export class KnownItems<Kept> {
  private readonly listings = new Map<ListKind, Listing<Kept>>();

  constructor(private readonly keep: (item: SeenItem) => Kept) {}

  readonly page = ({ kind, result, isFirst, count }: RuleInputs['page']): void => {
    if (kind !== 'tools' && kind !== 'prompts') return;
    if (isFirst) this.listings.set(kind, { byName: new Map(), isCurrent: false });
    const listing = this.listings.get(kind);
    if (!listing) return;
    if (count > MAX_ITEMS || !arrayAt(result, LISTS[kind].key)) this.listings.delete(kind);
    else listing.isCurrent = stringAt(result, 'nextCursor') === undefined;
  };

  readonly item = (item: SeenItem): void => {
    this.listings.get(item.kind)?.byName.set(item.address, this.keep(item));
  };

  /** Call with every message. Returns a result only for a tool or prompt whose list is current. */
  useIn({ event, message, kind }: PairedMessage): Use<Kept> | undefined {
    if (event.from === 'server') {
      if (kind === 'notification') this.forgetChanged(message);
      return undefined;
    }
    const item = itemAskedFor(stringAt(message.method) ?? '', message.params);
    const listing = item && this.listings.get(item.kind);
    if (!item || !listing?.isCurrent) return undefined;
    return { noun: LISTS[item.kind].noun, name: item.address, listed: listing.byName };
  }

  private forgetChanged({ method }: JsonObject): void {
    for (const kind of this.listings.keys())
      if (method === `notifications/${kind}/list_changed`) this.listings.delete(kind);
  }
}
