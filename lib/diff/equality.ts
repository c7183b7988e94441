import { at, isObject, jsonEqual, type Json, type JsonObject } from '@/lib/json/value';
import type { Budget } from './budget';
import type { Cases } from './cases';
import { ASSERTING, KEYWORDS } from './keywords';

/** Tests schemas of two documents for equality, following references and ignoring annotations. */
export class SchemaEquality {
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    private readonly first: Cases,
    private readonly second: Cases,
    private readonly budget: Budget,
  ) {}

  /** If `keywords` is given, only those keywords of `a` and `b` are compared. */
  areEqual(a: Json, b: Json, keywords?: string[]): boolean {
    const visited = new Set<string>();
    const same = (one: Json | undefined, other: Json | undefined): boolean => {
      if (!holdsSchemas(one) || !holdsSchemas(other)) return jsonEqual(one, other);
      const pair = `${this.first.keyOf([one])} ${this.second.keyOf([other])}`;
      // A pair that was already visited is either equal, or still being compared further up.
      if (this.verdicts.has(pair) || visited.has(pair)) return this.verdicts.get(pair) ?? true;
      visited.add(pair);
      const isSame =
        isObject(one) && isObject(other)
          ? this.budget.step(() =>
              keysOf(one, other).every((key) => !ASSERTING.has(key) || sameAt(one, other, key)),
            )
          : Array.isArray(one) &&
            Array.isArray(other) &&
            one.length === other.length &&
            one.every((item, index) => same(item, other[index]));
      if (!isSame) this.verdicts.set(pair, false);
      return isSame;
    };
    const sameAt = (one: JsonObject, other: JsonObject, key: string): boolean => {
      const [ours, theirs] = [one[key], other[key]];
      if (key === '$ref') {
        const targets = [this.first.targetOf(one), this.second.targetOf(other)] as const;
        return targets.every((target) => target === undefined) ? ours === theirs : same(...targets);
      }
      if (KEYWORDS.schemaMaps.includes(key) && isObject(ours) && isObject(theirs))
        return keysOf(ours, theirs).every((name) => same(at(ours, name), at(theirs, name)));
      return KEYWORDS.schemas.includes(key) ? same(ours, theirs) : jsonEqual(ours, theirs);
    };
    const areEqual =
      keywords && isObject(a) && isObject(b)
        ? keywords.every((key) => sameAt(a, b, key))
        : same(a, b);
    if (areEqual) for (const pair of visited) this.verdicts.set(pair, true);
    return areEqual;
  }
}

function holdsSchemas(value: Json | undefined): value is JsonObject | Json[] {
  return isObject(value) || Array.isArray(value);
}

function keysOf(a: JsonObject, b: JsonObject): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])];
}
