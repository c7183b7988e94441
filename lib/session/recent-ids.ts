import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_IDS = 1000;

interface Slot<Value> {
  count: number;
  value: Value;
  /** How many counts had been seen when this one came. */
  seen: number;
}

/**
 * A value for each of the latest request ids, as `idOf` gives them. Most ids come from a counter.
 * Those share a ring of slots, so that a long session leaves nothing for the collector to move.
 */
export class RecentIds<Value> {
  private readonly slots: (Slot<Value> | undefined)[] = [];
  /** The ids that are no counts, and those that lost their slot while they were still recent. */
  private readonly others = new RecentMap<string, Value>(REMEMBERED_IDS);
  private countsSeen = 0;

  get(id: string): Value | undefined {
    const count = countIn(id);
    const slot = count === undefined ? undefined : this.slots[count % REMEMBERED_IDS];
    return slot && slot.count === count ? slot.value : this.others.get(id);
  }

  set(id: string, value: Value): void {
    const count = countIn(id);
    if (count === undefined) {
      this.others.set(id, value);
      return;
    }
    const slot = (this.slots[count % REMEMBERED_IDS] ??= { count, value, seen: ++this.countsSeen });
    if (slot.count !== count) {
      this.others.delete(id);
      if (++this.countsSeen - slot.seen < REMEMBERED_IDS)
        this.others.set(String(slot.count), slot.value);
      slot.count = count;
      slot.seen = this.countsSeen;
    }
    slot.value = value;
  }
}

/** Larger numbers, such as times in milliseconds, come from no counter. */
function countIn(id: string): number | undefined {
  return /^\d{1,9}$/.test(id) ? Number(id) : undefined;
}
