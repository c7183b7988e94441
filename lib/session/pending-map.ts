/**
 * A map that is emptied over and over, such as that of the open requests. V8 gives an emptied `Map`
 * a new table in the old heap, where a million of them pile up. A new `Map` is collected at once.
 */
export class PendingMap<Key, Value> {
  private map = new Map<Key, Value>();

  get size(): number {
    return this.map.size;
  }

  get(key: Key): Value | undefined {
    return this.map.get(key);
  }

  has(key: Key): boolean {
    return this.map.has(key);
  }

  set(key: Key, value: Value): void {
    this.map.set(key, value);
  }

  delete(key: Key): void {
    if (this.map.size === 1 && this.map.has(key)) this.map = new Map();
    else this.map.delete(key);
  }

  keys(): Iterable<Key> {
    return this.map.keys();
  }

  values(): Iterable<Value> {
    return this.map.values();
  }

  [Symbol.iterator](): Iterator<[Key, Value]> {
    return this.map.entries();
  }
}
