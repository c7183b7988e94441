/** A map that forgets its oldest entries, for state that must not grow with a trace. */
export class RecentMap<Key, Value> extends Map<Key, Value> {
  // One iterator serves a series of evictions, because a new one has to skip every deleted entry.
  // It is dropped at any other deletion: while it stands still, it keeps the map's old tables alive.
  private oldest: Iterator<Key> | undefined;

  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    super.set(key, value);
    if (this.size > this.capacity) super.delete((this.oldest ??= this.keys()).next().value as Key);
    return this;
  }

  override delete(key: Key): boolean {
    const wasThere = super.delete(key);
    if (wasThere) this.oldest = undefined;
    return wasThere;
  }

  override clear(): void {
    this.oldest = undefined;
    super.clear();
  }
}
