/** A map that forgets its oldest entries, for state that must not grow with a trace. */
export class Recent<Key, Value> extends Map<Key, Value> {
  // One live iterator is reused, because a new one would have to skip every deleted entry.
  private readonly oldest = this.keys();

  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    super.set(key, value);
    if (this.size > this.capacity) this.delete(this.oldest.next().value as Key);
    return this;
  }
}
