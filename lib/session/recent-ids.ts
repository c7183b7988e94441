import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_IDS = 1000;

/**
 * A value for each of the latest request ids, as `idOf` gives them. Most ids come from a counter.
 * Those share a ring of slots, so that a long session leaves nothing for the collector to move.
 */
export class RecentIds<Value> {
  private readonly counts: number[] = [];
  private readonly values: Value[] = [];
  private readonly others = new RecentMap<string, Value>(REMEMBERED_IDS);

  get(id: string): Value | undefined {
    const count = countIn(id);
    if (count === undefined) return this.others.get(id);
    const slot = count % REMEMBERED_IDS;
    return this.counts[slot] === count ? this.values[slot] : undefined;
  }

  set(id: string, value: Value): void {
    const count = countIn(id);
    if (count === undefined) this.others.set(id, value);
    else {
      this.counts[count % REMEMBERED_IDS] = count;
      this.values[count % REMEMBERED_IDS] = value;
    }
  }
}

/** Larger numbers, such as times in milliseconds, could all fall into the same slot. */
function countIn(id: string): number | undefined {
  return /^\d{1,9}$/.test(id) ? Number(id) : undefined;
}
