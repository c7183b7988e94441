import { arrayAt, type Json } from '@/lib/json/value';
import type { Case, Cases } from './cases';
import { keysAt, propertySchema } from './keywords';
import { TagIndex, type Tags } from './tag-index';

interface BranchCase {
  place: number;
  one: Case;
}

/** Narrows the unions of the outer schema to the branches that matter to a case of the inner one. */
export class Unions {
  private readonly indexes = new Map<Json[], TagIndex<BranchCase>>();

  constructor(
    private readonly inner: Cases,
    private readonly outer: Cases,
  ) {}

  /** Whether `holds` is true of a branch. It is asked only of those that may allow a whole case. */
  some(union: Json[], one: Case, holds: (branch: Json, place: number) => boolean): boolean {
    const tags = tagsOf(one, this.inner, declaredKeys(one));
    // In a union without tags, a branch that requires the same keys is the likeliest.
    return [[...tags, requiredTag(one)], tags].some((wanted) =>
      this.placesFor(union, wanted).some((place) => holds(union[place] ?? false, place)),
    );
  }

  /** The places of the branches that may allow any value of a case. An optional tag rules none out. */
  overlapping(union: Json[], one: Case): number[] {
    const required = requiredKeys(one);
    const keys = declaredKeys(one).filter((key) => required.has(key));
    return this.placesFor(union, tagsOf(one, this.inner, keys));
  }

  private placesFor(union: Json[], tags: Tags): number[] {
    const index =
      this.indexes.get(union) ??
      new TagIndex(
        union.flatMap((branch, place) => this.outer.of([branch]).map((one) => ({ place, one }))),
        ({ one }) => [...tagsOf(one, this.outer, declaredKeys(one)), requiredTag(one)],
      );
    this.indexes.set(union, index);
    return [...new Set(index.candidatesFor(tags).map(({ place }) => place))];
  }
}

function requiredKeys({ parts }: Case): Set<Json> {
  return new Set(parts.flatMap((part) => arrayAt(part, 'required') ?? []));
}

function requiredTag(one: Case): Tags[number] {
  return ['required', [...requiredKeys(one)].filter((key) => typeof key === 'string').sort()];
}

function declaredKeys({ kind, parts }: Case): string[] {
  return kind === 'object' ? [...new Set(parts.flatMap((part) => keysAt(part, 'properties')))] : [];
}

/** A case's kind, its value if it has only one, and the same for each of these keys. */
function tagsOf({ kind, parts, value }: Case, document: Cases, keys: string[]): Tags {
  const own: Tags = [['kind', kind]];
  if (value !== undefined) return [...own, ['value', value]];
  const constants = keys.flatMap((key): Tags => {
    const constant = document.constantOf(parts.map((part) => propertySchema(part, key)));
    return constant === undefined ? [] : [[`.${key}`, constant]];
  });
  return [...own, ...constants];
}
